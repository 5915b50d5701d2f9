# The whole stack on one machine, forecasting that machine: docker compose -f docker/compose.yaml up --build
# Dashboard: http://localhost:8080. Grafana: 3000. Flink: 8081. Prometheus: 9090. Kafka, for your own agents: 9092.
name: loadcast

x-loadcast: &loadcast
  build: {context: .., dockerfile: docker/Dockerfile}
  restart: unless-stopped
  depends_on:
    kafka: {condition: service_healthy}

services:
  kafka:
    image: apache/kafka:4.2.0
    restart: unless-stopped
    ports: ["127.0.0.1:9092:9092"]
    volumes: ["kafka:/var/lib/kafka/data"]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: HOST://:9092,STACK://:19092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: HOST://localhost:9092,STACK://kafka:19092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: HOST:PLAINTEXT,STACK:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: STACK
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_NUM_PARTITIONS: 4
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-broker-api-versions.sh, --bootstrap-server, "kafka:19092"]
      start_period: 2m
      interval: 1m

  # Until replay has created the input topic, the job is refused and starts again.
  jobmanager:
    <<: *loadcast
    ports: ["127.0.0.1:8081:8081"]
    volumes: ["state:/var/lib/loadcast"]
    command:
      - standalone-job
      - -Djobmanager.rpc.address=jobmanager
      - -Dexecution.checkpointing.dir=file:///var/lib/loadcast/checkpoints
      - -Dexecution.checkpointing.savepoint-dir=file:///var/lib/loadcast/savepoints
      - --job-classname=loadcast.job.cluster.JobMain
      # What follows is the job's. Flink would take --config for its own --configDir.
      - --
      - --bootstrap-servers=kafka:19092
      - --step=10s
      - --resume

  taskmanager:
    <<: *loadcast
    volumes: ["state:/var/lib/loadcast"]
    command:
      - taskmanager
      - -Djobmanager.rpc.address=jobmanager

  # Until Prometheus has a step of history, it ends and starts again.
  replay:
    <<: *loadcast
    entrypoint: [loadcast]
    command:
      - replay
      - --bootstrap-servers=kafka:19092
      - --prometheus=http://prometheus:9090
      - --step=10s
      - --since=1h
      - --follow

  serve:
    <<: *loadcast
    ports: ["127.0.0.1:8080:8080"]
    entrypoint: [loadcast]
    command:
      - serve
      - --bootstrap-servers=kafka:19092
      - --bind=0.0.0.0
      - --allowed-hosts=serve
      - --port=8080

  node-exporter:
    image: prom/node-exporter:v1.9.1
    restart: unless-stopped
    command: [--collector.disable-defaults, --collector.cpu, --collector.meminfo]

  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - prometheus:/prometheus
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
      - ../examples/alerts.yaml:/etc/prometheus/alerts.yaml:ro

  grafana:
    image: grafana/grafana:12.1.0
    restart: unless-stopped
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/loadcast.json
    volumes:
      - ./grafana-datasource.yaml:/etc/grafana/provisioning/datasources/prometheus.yaml:ro
      - ../examples/grafana-dashboard.json:/etc/grafana/loadcast.json:ro

volumes:
  kafka:
  prometheus:
  state:
