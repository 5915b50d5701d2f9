# Needs the Flink Kubernetes Operator 1.13 or newer, its service account "flink" in this namespace, and the Prometheus
# Operator. Copy this folder, and before `kubectl apply -k` set the image below, loadcast.conf, the files in secrets/,
# the bucket in job.yaml and the address of Prometheus in replay.yaml.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - job.yaml
  - replay.yaml
  - serve.yaml
  - monitoring.yaml

images:
  - name: loadcast
    newName: registry.example.com/loadcast
    newTag: 0.1.0

# A changed file gives a new name. So the pods that read it restart, and the job is upgraded with a savepoint.
configMapGenerator:
  - name: loadcast-options
    files: [loadcast.conf]
secretGenerator:
  - name: loadcast-kafka
    files: [secrets/kafka.properties]
  - name: loadcast-store
    envs: [secrets/store.env]
  - name: loadcast-serve
    files: [secrets/token]

configurations:
  - references.yaml
