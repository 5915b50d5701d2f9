package loadcast.app.backtest;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongConsumer;
import loadcast.app.cli.ProgressLine;
import loadcast.app.cli.RecordFiles;
import loadcast.app.report.Example;
import loadcast.app.report.Stretches;
import loadcast.app.report.evaluation.Evaluation;
import loadcast.app.report.evaluation.Scoring;
import loadcast.core.Labels;
import loadcast.core.Reading;
import loadcast.core.group.Changes;
import loadcast.core.series.Output;
import loadcast.core.slot.Share;
import loadcast.core.slot.Slot;
import loadcast.replay.trace.Trace;
import org.jspecify.annotations.Nullable;

/** Runs every machine of a trace. A thread takes one machine at a time, so only that machine's models are in memory. */
final class Backtest {
    private static final int READINGS_BETWEEN_UPDATES = 1 << 10;

    /** About 10 MB. That spares a small trace a second run for its plots. */
    private static final int MOST_STRETCHES_KEPT = 400;

    private final Scoring scoring;
    private final Trace trace;
    private final int parallelism;
    private final AtomicLong readingsDone = new AtomicLong();
    private final Map<String, Stretches> kept = new ConcurrentHashMap<>();
    private final AtomicInteger stretchesKept = new AtomicInteger();

    Backtest(Scoring scoring, Trace trace, int parallelism) {
        this.scoring = scoring;
        this.trace = trace;
        this.parallelism = parallelism;
    }

    /** @param progress is told how many readings are done, from any thread, and may throw to end the run */
    Evaluation run(RecordFiles records, ChangeFile groups, LongConsumer progress) {
        List<Worker> workers = Workers.run(parallelism, trace.machines(), () -> new Worker(records, groups, progress));
        workers.forEach(worker -> worker.changes.flush());
        if (workers.stream().noneMatch(worker -> worker.hasSlot)) {
            throw NoValues.in(trace);
        }
        return workers.stream()
                .map(worker -> worker.evaluation)
                .reduce(Evaluation::addAll)
                .orElseThrow();
    }

    /** Those of the first machine's first sample. */
    Labels someLabels() {
        AtomicReference<@Nullable Labels> first = new AtomicReference<>();
        trace.forEachOf(trace.machines().get(0), reading -> first.compareAndSet(null, reading.labels()));
        return Objects.requireNonNullElse(first.get(), Labels.NONE);
    }

    /** Which series are worth a plot is known only at the end, so their machines may have to run again. */
    void plot(Map<String, List<Example>> byMachine, ProgressLine progress) {
        AtomicLong done = new AtomicLong();
        Workers.Worker<Map.Entry<String, List<Example>>> plotter = machine -> {
            Stretches stretches =
                    Objects.requireNonNullElseGet(kept.get(machine.getKey()), () -> runAgain(machine.getKey()));
            machine.getValue().forEach(example -> example.takeFrom(stretches));
            progress.update(done.incrementAndGet(), byMachine.size());
        };
        Workers.run(parallelism, List.copyOf(byMachine.entrySet()), () -> plotter);
    }

    private Stretches runAgain(String machine) {
        Stretches stretches = new Stretches(scoring);
        MachinePipeline.run(scoring.settings(), trace, machine, stretches::accept);
        return stretches;
    }

    private final class Worker extends Recorder implements Workers.Worker<String> {
        private final Changes changes;
        private final LongConsumer progress;
        private @Nullable Stretches stretches;
        private int readings;
        private boolean hasSlot;

        Worker(RecordFiles records, ChangeFile groups, LongConsumer progress) {
            super(scoring, records);
            changes = new Changes(groups::add);
            this.progress = progress;
        }

        @Override
        public void run(String machine) {
            stretches =
                    scoring.forReport() && stretchesKept.get() < MOST_STRETCHES_KEPT ? new Stretches(scoring) : null;
            MachinePipeline pipeline = new MachinePipeline(scoring.settings(), machine, this);
            trace.forEachOf(machine, reading -> feed(pipeline, reading));
            pipeline.drain();
            evaluation.finish(machine);
            if (stretches != null) {
                kept.put(machine, stretches);
                stretchesKept.addAndGet(stretches.size());
            }
        }

        private void feed(MachinePipeline pipeline, Reading reading) {
            pipeline.accept(reading);
            if (++readings == READINGS_BETWEEN_UPDATES) {
                readings = 0;
                progress.accept(readingsDone.addAndGet(READINGS_BETWEEN_UPDATES));
            }
        }

        @Override
        public void slot(Slot slot) {
            hasSlot = true;
            super.slot(slot);
        }

        @Override
        void judged(Output output) {
            if (stretches != null) {
                stretches.accept(output);
            }
        }

        @Override
        public void share(Share share) {
            changes.add(share);
        }
    }
}
