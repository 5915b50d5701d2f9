# promtool test rules alerts-test.yaml
rule_files: [alerts.yaml]
evaluation_interval: 1m

tests:
  - name: A machine that will pass 90% alerts once, however many horizons and replicas say so
    interval: 1m
    input_series:
      - series: 'loadcast_forecast{machine="web-1", metric="cpu", model="auto", horizon="1h", bound="0.5", instance="a"}'
        values: 80x4 95x10
      - series: 'loadcast_forecast{machine="web-1", metric="cpu", model="auto", horizon="1h", bound="0.5", instance="b"}'
        values: 80x4 95x10
      - series: 'loadcast_forecast{machine="web-1", metric="cpu", model="auto", horizon="5m", bound="0.5", instance="a"}'
        values: 80x4 92x10
    alert_rule_test:
      - eval_time: 6m
        alertname: LoadWillPass90PercentWithinTheHour
        exp_alerts: []
      - eval_time: 7m
        alertname: LoadWillPass90PercentWithinTheHour
        exp_alerts:
          - exp_labels: {severity: warning, machine: web-1, metric: cpu, model: auto}
            exp_annotations:
              summary: cpu of web-1 is expected at 95% within the hour.

  - name: A machine that is past 100% alerts too
    interval: 1m
    input_series:
      - series: 'loadcast_forecast{machine="vm-1", metric="cpu", model="auto", horizon="1h", bound="0.5"}'
        values: 104x20
      - series: 'loadcast_peak{machine="vm-1", metric="cpu", model="auto"}'
        values: 112x20
    alert_rule_test:
      - eval_time: 20m
        alertname: LoadWillPass90PercentWithinTheHour
        exp_alerts:
          - exp_labels: {severity: warning, machine: vm-1, metric: cpu, model: auto}
            exp_annotations:
              summary: cpu of vm-1 is expected at 104% within the hour.
      - eval_time: 20m
        alertname: LoadMayPeakOver90Percent
        exp_alerts:
          - exp_labels: {severity: info, machine: vm-1, metric: cpu, model: auto}
            exp_annotations:
              summary: cpu of vm-1 may peak at 112%.

  - name: Sums, other units, upper bounds and what is further off than an hour do not alert
    interval: 1m
    input_series:
      - series: 'loadcast_forecast{machine="service=checkout", metric="cpu", model="auto", horizon="1h", bound="0.5"}'
        values: 95x20
      - series: 'loadcast_forecast{machine="web-1", metric="queue_depth", model="auto", horizon="1h", bound="0.5"}'
        values: 95x20
      - series: 'loadcast_forecast{machine="web-2", metric="memory", model="auto", horizon="1h", bound="0.5"}'
        values: 8000000x20
      - series: 'loadcast_forecast{machine="web-3", metric="cpu", model="auto", horizon="1h", bound="0.9"}'
        values: 95x20
      - series: 'loadcast_forecast{machine="web-4", metric="cpu", model="auto", horizon="2h", bound="0.5"}'
        values: 95x20
      - series: 'loadcast_forecast{machine="web-5", metric="cpu", model="auto", horizon="90m", bound="0.5"}'
        values: 95x20
      - series: 'loadcast_peak{machine="service=checkout", metric="cpu", model="auto"}'
        values: 95x20
    alert_rule_test:
      - eval_time: 20m
        alertname: LoadWillPass90PercentWithinTheHour
        exp_alerts: []
      - eval_time: 20m
        alertname: LoadMayPeakOver90Percent
        exp_alerts: []

  - name: A peak alerts when it stays high
    interval: 1m
    input_series:
      - series: 'loadcast_peak{machine="web-1", metric="cpu", model="auto"}'
        values: 97x20
      - series: 'loadcast_peak{machine="web-2", metric="cpu", model="auto"}'
        values: 97x9 60x10
    alert_rule_test:
      - eval_time: 14m
        alertname: LoadMayPeakOver90Percent
        exp_alerts: []
      - eval_time: 20m
        alertname: LoadMayPeakOver90Percent
        exp_alerts:
          - exp_labels: {severity: info, machine: web-1, metric: cpu, model: auto}
            exp_annotations:
              summary: cpu of web-1 may peak at 97%.

  - name: When the job stops there is one alert, and none for each series
    interval: 1m
    input_series:
      - series: 'loadcast_series{state="fresh"}'
        values: 1x9 0x20
      - series: 'loadcast_observed{machine="web-1", metric="cpu", model="auto"}'
        values: 40x9 stale
    alert_rule_test:
      - eval_time: 9m
        alertname: ForecastsAreStale
        exp_alerts: []
      - eval_time: 12m
        alertname: ForecastsAreStale
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No forecast is fresh, and autoscalers are on their fallback. The loadcast dashboard says why.
      - eval_time: 25m
        alertname: ForecastOfOneSeriesIsStale
        exp_alerts: []

  - name: A series that disappears alerts for an hour
    interval: 1m
    input_series:
      - series: 'loadcast_series{state="fresh"}'
        values: 2x9 1x70
      - series: 'loadcast_observed{machine="web-1", metric="cpu", model="auto"}'
        values: 40x80
      - series: 'loadcast_observed{machine="service=checkout", metric="cpu", model="auto"}'
        values: 400x9 stale
    alert_rule_test:
      - eval_time: 15m
        alertname: ForecastOfOneSeriesIsStale
        exp_alerts:
          - exp_labels: {severity: info, machine: service=checkout, metric: cpu}
            exp_annotations:
              summary: cpu of service=checkout has no fresh forecast any more.
      - eval_time: 15m
        alertname: ForecastsAreStale
        exp_alerts: []
      - eval_time: 75m
        alertname: ForecastOfOneSeriesIsStale
        exp_alerts: []

  - name: One ready replica is enough
    interval: 1m
    input_series:
      - series: 'loadcast_serve_ready{instance="a"}'
        values: 1x9 stale
      - series: 'loadcast_serve_ready{instance="b"}'
        values: 0x20
    alert_rule_test:
      - eval_time: 9m
        alertname: ForecastsAreNotServed
        exp_alerts: []
      - eval_time: 15m
        alertname: ForecastsAreNotServed
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No replica of loadcast serve is both scraped and ready.
