# The JobManager's and the TaskManagers' metrics.
apiVersion: v1
kind: Service
metadata:
  name: loadcast-job-metrics
  labels: {app.kubernetes.io/part-of: loadcast}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: loadcast-job}
  ports:
    - {name: metrics, port: 9249}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: loadcast
spec:
  selector:
    matchLabels: {app.kubernetes.io/part-of: loadcast}
  endpoints:
    - port: metrics
    # Each replica of serve exposes every forecast, so aggregate with max, not sum.
    - port: http
      # A forecast's own labels, such as namespace, win over those of the pod that serves it.
      honorLabels: true
      authorization:
        credentials: {name: loadcast-serve, key: token}
