# Feeds the job from Prometheus. Leave it out if agents write to Kafka.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: loadcast-replay
spec:
  # A second follower would send every point again.
  replicas: 1
  strategy: {type: Recreate}
  selector:
    matchLabels: {app.kubernetes.io/name: loadcast-replay}
  template:
    metadata:
      labels: {app.kubernetes.io/name: loadcast-replay}
    spec:
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: replay
          image: loadcast
          command: [loadcast]
          args:
            - replay
            - --config=/etc/loadcast/options/loadcast.conf
            - --prometheus=http://prometheus-operated.monitoring:9090
            - --follow
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          resources:
            requests: {cpu: 100m, memory: 1Gi}
            limits: {memory: 1Gi}
          volumeMounts:
            - {name: options, mountPath: /etc/loadcast/options, readOnly: true}
            - {name: kafka, mountPath: /etc/loadcast/kafka, readOnly: true}
      volumes:
        - {name: options, configMap: {name: loadcast-options}}
        - {name: kafka, secret: {secretName: loadcast-kafka}}
