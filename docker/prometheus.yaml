global:
  # A step of the job must hold two scrapes.
  scrape_interval: 5s
rule_files: [alerts.yaml]
scrape_configs:
  - job_name: node
    static_configs: [{targets: ["node-exporter:9100"]}]
  - job_name: loadcast-serve
    honor_labels: true
    static_configs: [{targets: ["serve:8080"]}]
  - job_name: loadcast-job
    static_configs: [{targets: ["jobmanager:9249", "taskmanager:9249"]}]
