# Scales the Deployment "checkout" ahead of its load. Written for KEDA 2.20.
#
# The job needs --group-by service, and serve needs --bind 0.0.0.0 and a Service, here "loadcast" in "monitoring".
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
metadata:
  name: checkout
spec:
  scaleTargetRef:
    name: checkout
  # With no replica there would be no load to forecast, and nothing to bring one back.
  minReplicaCount: 2
  maxReplicaCount: 50
  # With no fresh forecast, serve answers 503. After three failures in a row, keep what is running, and at least 6.
  fallback:
    failureThreshold: 3
    replicas: 6
    behavior: currentReplicasIfHigher
  triggers:
    - type: metrics-api
      # The value is the sum over the group, so replicas = value / targetValue: each is planned at 70% CPU.
      metricType: AverageValue
      metadata:
        # The highest 0.9 bound within 2m. Give the time that a replica takes to start, up to --step times --horizon.
        url: http://loadcast.monitoring.svc.cluster.local:8080/keda/service=checkout/cpu/2m
        valueLocation: value
        targetValue: "70"
      # If serve has a token, add authMode: bearer to the metadata, and name a TriggerAuthentication that has "token":
      # authenticationRef:
      #   name: loadcast-token
