# Flink 2.2 for loadcast. Copy this folder's files over Flink's conf/.
# An option of the job wins over this file, and this file wins over the job's defaults. See docs/operations.md.

# --- Checkpoints
# The job refuses to start until the first of these is set. Every node must reach both, and they must outlive the nodes.
# execution.checkpointing.dir: s3://BUCKET/loadcast/checkpoints
# execution.checkpointing.savepoint-dir: s3://BUCKET/loadcast/savepoints

# The most work that a crash repeats. With --delivery exactly-once, it is also how long a forecast stays unseen.
execution.checkpointing.interval: 30 s
execution.checkpointing.externalized-checkpoint-retention: RETAIN_ON_CANCELLATION
# A spare, should the newest be damaged.
execution.checkpointing.num-retained: 2

# --- State
# hashmap keeps the models on the heap. rocksdb keeps them on local disk, for more than fits in memory.
state.backend.type: hashmap

# --- Restarts
# Without end, so that the job outlasts any outage of Kafka or of the checkpoint store.
restart-strategy.type: exponential-delay
restart-strategy.exponential-delay.initial-backoff: 1 s
restart-strategy.exponential-delay.max-backoff: 30 s

# --- Size
parallelism.default: 2
# One for each core.
taskmanager.numberOfTaskSlots: 2
jobmanager.memory.process.size: 1600m
taskmanager.memory.process.size: 4g
# Only RocksDB uses managed memory. With it, Flink's default of 0.4 is better.
taskmanager.memory.managed.fraction: 0.1
# ND4J's native memory, which Flink does not see. Set it to 0 if you run no deep model.
taskmanager.memory.task.off-heap.size: 512m
# A savepoint waits for all that is in the buffers, and the side branch would take minutes over full ones.
taskmanager.network.memory.buffer-debloat.enabled: true
# A TaskManager keeps the jar of each finished job for this many seconds. Flink's default is an hour.
blob.service.cleanup.interval: 60

# --- JVM
# What Flink itself needs of Java 17 and newer, less the compiler's packages, which only its SQL uses.
env.java.opts.all: >-
  --add-exports=java.rmi/sun.rmi.registry=ALL-UNNAMED
  --add-exports=java.security.jgss/sun.security.krb5=ALL-UNNAMED
  --add-opens=java.base/java.io=ALL-UNNAMED
  --add-opens=java.base/java.lang=ALL-UNNAMED
  --add-opens=java.base/java.lang.reflect=ALL-UNNAMED
  --add-opens=java.base/java.net=ALL-UNNAMED
  --add-opens=java.base/java.nio=ALL-UNNAMED
  --add-opens=java.base/java.text=ALL-UNNAMED
  --add-opens=java.base/java.time=ALL-UNNAMED
  --add-opens=java.base/java.util=ALL-UNNAMED
  --add-opens=java.base/java.util.concurrent=ALL-UNNAMED
  --add-opens=java.base/java.util.concurrent.atomic=ALL-UNNAMED
  --add-opens=java.base/java.util.concurrent.locks=ALL-UNNAMED
  --add-opens=java.base/sun.nio.ch=ALL-UNNAMED
# The Vector API makes the models faster, and changes no result.
# ND4J would limit the whole process to a multiple of the heap, and so fail beside a large RocksDB.
env.java.opts.taskmanager: --add-modules=jdk.incubator.vector -Dorg.bytedeco.javacpp.maxphysicalbytes=0

# --- Metrics
# Each process takes the first free port. This reporter listens on every interface, whatever the addresses below.
metrics.reporter.prom.factory.class: org.apache.flink.metrics.prometheus.PrometheusReporterFactory
metrics.reporter.prom.port: 9249-9259

# --- Addresses
# For one machine. On several, name the JobManager's host, bind to 0.0.0.0, and drop taskmanager.host.
# Whoever reaches the REST port can run code on the cluster.
jobmanager.rpc.address: localhost
jobmanager.bind-host: localhost
taskmanager.host: localhost
taskmanager.bind-host: localhost
rest.address: localhost
rest.bind-address: localhost
