apiVersion: apps/v1
kind: Deployment
metadata:
  name: loadcast-serve
spec:
  # Each answers for the whole fleet.
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: loadcast-serve}
  template:
    metadata:
      labels: {app.kubernetes.io/name: loadcast-serve}
    spec:
      automountServiceAccountToken: false
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: serve
          image: loadcast
          command: [loadcast]
          args:
            - serve
            - --config=/etc/loadcast/options/loadcast.conf
            - --bind=0.0.0.0
            - --port=8080
            # It does not start until secrets/token holds one. The ServiceMonitor cannot send one that ends in a newline:
            # openssl rand -hex 32 | tr -d '\n' >secrets/token
            - --token-file=/etc/loadcast/serve/token
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: http}
          readinessProbe:
            httpGet: {path: /readyz, port: http}
          resources:
            requests: {cpu: 250m, memory: 2Gi}
            limits: {memory: 2Gi}
          volumeMounts:
            - {name: options, mountPath: /etc/loadcast/options, readOnly: true}
            - {name: kafka, mountPath: /etc/loadcast/kafka, readOnly: true}
            - {name: token, mountPath: /etc/loadcast/serve, readOnly: true}
      volumes:
        - {name: options, configMap: {name: loadcast-options}}
        - {name: kafka, secret: {secretName: loadcast-kafka}}
        - {name: token, secret: {secretName: loadcast-serve}}
---
apiVersion: v1
kind: Service
metadata:
  name: loadcast
  labels: {app.kubernetes.io/part-of: loadcast}
spec:
  selector: {app.kubernetes.io/name: loadcast-serve}
  ports:
    - {name: http, port: 8080}
