# Prometheus rules over the /metrics of loadcast serve. Test them with: promtool test rules alerts-test.yaml
groups:
  # These take the default model, and cpu and memory in percent. A name with "=" is a group, whose values are sums.
  # Virtual machines report a little over 100%. Past 150, the unit is taken to be another.
  - name: loadcast-load
    rules:
      # The expression sees the exported horizons of up to an hour: by default, the first step and the last. For the
      # whole hour, run the job with --step times --horizon of 1h, and serve with --export-horizons 5m,15m,30m,45m,1h.
      - alert: LoadWillPass90PercentWithinTheHour
        expr: |
          max without (instance, job, horizon, bound) (
            loadcast_forecast{
              model="auto", metric=~"cpu|memory", machine!~".*=.*", bound="0.5",
              horizon=~"[0-9]{1,3}s|[12][0-9]{3}s|3[0-5][0-9]{2}s|[1-5]?[0-9]m|1h"
            }
          ) > 90 <= 150
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.metric }} of {{ $labels.machine }} is expected at {{ $value | printf "%.0f" }}% within the hour.'

      # The peak covers every step of the horizon, and is passed about one time in twenty.
      - alert: LoadMayPeakOver90Percent
        expr: |
          max without (instance, job) (
            loadcast_peak{model="auto", metric=~"cpu|memory", machine!~".*=.*"}
          ) > 90 <= 150
        for: 15m
        labels:
          severity: info
        annotations:
          summary: '{{ $labels.metric }} of {{ $labels.machine }} may peak at {{ $value | printf "%.0f" }}%.'

  # A stale series leaves /metrics, so no threshold on its age would ever fire.
  - name: loadcast-health
    rules:
      - alert: ForecastsAreStale
        expr: max(loadcast_series{state="fresh"}) == 0
        for: 2m
        labels:
          severity: critical
        annotations:
          summary: No forecast is fresh, and autoscalers are on their fallback. The loadcast dashboard says why.

      # It is silent while all are stale, and ends an hour after the last forecast, since machines leave for good.
      - alert: ForecastOfOneSeriesIsStale
        expr: |
          group by (machine, metric) (last_over_time(loadcast_observed[1h]))
            unless group by (machine, metric) (loadcast_observed)
            and on () max(loadcast_series{state="fresh"}) > 0
        for: 5m
        labels:
          severity: info
        annotations:
          summary: '{{ $labels.metric }} of {{ $labels.machine }} has no fresh forecast any more.'

      - alert: ForecastsAreNotServed
        expr: absent(loadcast_serve_ready == 1)
        for: 5m
        labels:
          severity: critical
        annotations:
          summary: No replica of loadcast serve is both scraped and ready.
