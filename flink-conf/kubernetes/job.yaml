apiVersion: flink.apache.org/v1beta1
kind: FlinkDeployment
metadata:
  name: loadcast-job
spec:
  image: loadcast
  flinkVersion: v2_2
  serviceAccount: flink
  job:
    jarURI: local:///opt/flink/usrlib/loadcast-job.jar
    args: [--config, /etc/loadcast/options/loadcast.conf]
    parallelism: 2
    # Any change stops the job with a savepoint. If it is too unwell for that, its last checkpoint is used.
    upgradeMode: savepoint
  jobManager:
    resource: {cpu: 1, memory: 1600m}
  taskManager:
    resource: {cpu: 2, memory: 4g}
  flinkConfiguration:
    execution.checkpointing.dir: s3://BUCKET/loadcast/checkpoints
    execution.checkpointing.savepoint-dir: s3://BUCKET/loadcast/savepoints
    high-availability.type: kubernetes
    high-availability.storageDir: s3://BUCKET/loadcast/ha
    # A job that is refused at its start, as before replay has created the input topic, would stay failed for good.
    kubernetes.operator.job.restart.failed: "true"
    # The canonical format opens on either state backend.
    kubernetes.operator.savepoint.format.type: CANONICAL
    metrics.reporter.prom.port: "9249"
    # The operator hides the image's config.yaml, which explains these.
    execution.checkpointing.interval: 30 s
    execution.checkpointing.externalized-checkpoint-retention: RETAIN_ON_CANCELLATION
    execution.checkpointing.num-retained: "2"
    state.backend.type: hashmap
    restart-strategy.type: exponential-delay
    restart-strategy.exponential-delay.initial-backoff: 1 s
    restart-strategy.exponential-delay.max-backoff: 30 s
    taskmanager.numberOfTaskSlots: "2"
    taskmanager.memory.managed.fraction: "0.1"
    taskmanager.memory.task.off-heap.size: 512m
    taskmanager.network.memory.buffer-debloat.enabled: "true"
    env.java.opts.taskmanager: --add-modules=jdk.incubator.vector -Dorg.bytedeco.javacpp.maxphysicalbytes=0
    metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
  podTemplate:
    metadata:
      labels: {app.kubernetes.io/name: loadcast-job}
    spec:
      securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
      containers:
        - name: flink-main-container
          securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
          ports:
            - {name: metrics, containerPort: 9249}
          envFrom:
            - secretRef: {name: loadcast-store}
          volumeMounts:
            - {name: options, mountPath: /etc/loadcast/options, readOnly: true}
            - {name: kafka, mountPath: /etc/loadcast/kafka, readOnly: true}
      volumes:
        - {name: options, configMap: {name: loadcast-options}}
        - {name: kafka, secret: {secretName: loadcast-kafka}}
