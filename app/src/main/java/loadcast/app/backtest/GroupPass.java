package loadcast.app.backtest;

import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import loadcast.app.cli.ProgressLine;
import loadcast.app.cli.RecordFiles;
import loadcast.app.cli.StopSignal;
import loadcast.app.report.evaluation.Evaluation;
import loadcast.app.report.evaluation.MetricResult;
import loadcast.app.report.evaluation.Scoring;
import loadcast.core.Grouping;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.group.Change;
import loadcast.core.group.GroupSeries;
import loadcast.core.group.MissingLabels;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Slot;
import org.jspecify.annotations.Nullable;

/** Forecasts the groups' sums once all machines have run. A thread takes one series at a time. */
record GroupPass(Scoring scoring, ChangeFile changes, RecordFiles records, StopSignal stop) {
    /**
     * Returns rows such as {@code cpu by service}: the errors of sums are not to be averaged with those of machines.
     *
     * @param example the labels of some sample, to explain a label that none has
     */
    List<MetricResult> run(int parallelism, Supplier<Labels> example, ProgressLine progress) {
        List<MetricResult> results = new ArrayList<>();
        List<Change.Key> all = changes.series();
        AtomicLong done = new AtomicLong();
        for (String label : new TreeSet<>(scoring.settings().grouping().labels())) {
            List<Change.Key> series = all.stream()
                    .filter(key -> Grouping.labelOf(key.group()).name(0).equals(label))
                    .toList();
            if (series.isEmpty()) {
                progress.say(MissingLabels.warning(label, example.get()));
            }
            Runnable afterEach = () -> progress.update(done.incrementAndGet(), all.size());
            Workers.run(parallelism, series, () -> new Worker(this, afterEach)).stream()
                    .map(worker -> worker.evaluation)
                    .reduce(new Evaluation(scoring), Evaluation::addAll)
                    .results()
                    .forEach(metric -> results.add(new MetricResult(
                            metric.name() + " by " + label,
                            metric.leaderboard(),
                            metric.series(),
                            metric.rules(),
                            metric.peaks())));
        }
        return results;
    }

    private static final class Worker extends Recorder implements Workers.Worker<Change.Key> {
        private final GroupPass pass;
        private final Settings settings;
        private final Runnable afterEach;
        private @Nullable SeriesForecaster forecaster;

        Worker(GroupPass pass, Runnable afterEach) {
            super(pass.scoring(), pass.records());
            this.pass = pass;
            settings = pass.scoring().settings().forGroups();
            this.afterEach = afterEach;
        }

        @Override
        public void run(Change.Key key) {
            pass.stop().throwIfRaised();
            GroupSeries series = new GroupSeries(settings, key);
            pass.changes().forEach(key, series::add);
            forecaster = null;
            series.drain(this::forecast);
            evaluation.finish(key.group());
            afterEach.run();
        }

        private void forecast(SeriesEvent event) {
            if (!(event instanceof Slot slot)) {
                forecaster = null;
                return;
            }
            if (forecaster == null) {
                forecaster = new SeriesForecaster(settings, slot.machine(), slot.metric());
            }
            slot(slot);
            forecaster.observe(slot, this);
        }
    }
}
