package loadcast.app.report.evaluation;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import loadcast.core.series.Forecast;
import loadcast.core.slot.Ignored;
import loadcast.core.slot.Slot;

/** Judges one machine after another, on one thread. Those of several threads are joined by {@link #addAll}. */
public final class Evaluation {
    private final Scoring scoring;
    private final Map<String, SeriesJudge> running = new HashMap<>();
    private final Map<String, MetricTotals> metrics = new TreeMap<>();
    private final Stopwatch stopwatch = new Stopwatch();

    public Evaluation(Scoring scoring) {
        this.scoring = scoring;
    }

    /** Comes before any forecast that is made at the slot. */
    public void observe(Slot slot) {
        stopwatch.nextSlot();
        judge(slot.metric()).observe(slot.index(), slot.mean());
    }

    /** The time from now to the next forecast is the cost of that forecast. */
    public void modelsResume() {
        stopwatch.start();
    }

    public void add(Forecast forecast) {
        long nanos = stopwatch.stop();
        judge(forecast.metric()).add(forecast, nanos);
    }

    public void ignore(String metric, Ignored why) {
        judge(metric).ignore(why);
    }

    /** All since the last call belongs to this machine. */
    public void finish(String machine) {
        running.forEach((metric, judge) -> judge.finish(machine, metric));
        running.clear();
    }

    public Evaluation addAll(Evaluation other) {
        other.metrics.forEach((name, totals) -> totals(name).addAll(totals));
        return this;
    }

    /** By name. */
    public List<MetricResult> results() {
        return metrics.entrySet().stream()
                .map(metric -> metric.getValue().result(metric.getKey()))
                .toList();
    }

    private SeriesJudge judge(String metric) {
        SeriesJudge judge = running.get(metric);
        if (judge == null) {
            // disk{device=sda} is ranked with every other disk.
            int labels = metric.indexOf('{');
            judge = new SeriesJudge(scoring, totals(labels > 0 ? metric.substring(0, labels) : metric));
            running.put(metric, judge);
        }
        return judge;
    }

    private MetricTotals totals(String metric) {
        return metrics.computeIfAbsent(metric, absent -> new MetricTotals(scoring));
    }
}
