# Where the custom resources name an image, a Secret or a ConfigMap, which kustomize does not know by itself.
images:
  - {kind: FlinkDeployment, path: spec/image}
nameReference:
  - kind: ConfigMap
    fieldSpecs:
      - {kind: FlinkDeployment, path: spec/podTemplate/spec/volumes/configMap/name}
  - kind: Secret
    fieldSpecs:
      - {kind: FlinkDeployment, path: spec/podTemplate/spec/volumes/secret/secretName}
      - {kind: FlinkDeployment, path: spec/podTemplate/spec/containers/envFrom/secretRef/name}
      - {kind: ServiceMonitor, path: spec/endpoints/authorization/credentials/name}
