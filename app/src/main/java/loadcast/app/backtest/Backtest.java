package loadcast.app.backtest;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import loadcast.app.cli.LineFile;
import loadcast.app.cli.RecordFiles;
import loadcast.app.report.evaluation.Evaluation;
import loadcast.app.report.evaluation.Scoring;
import loadcast.connectors.format.RecordWriter;
import loadcast.core.Reading;
import loadcast.core.series.Forecast;
import loadcast.core.series.Output;
import loadcast.core.slot.Ignored;
import loadcast.core.slot.Slot;
import loadcast.replay.trace.Trace;
import org.jspecify.annotations.Nullable;

/** Runs every machine of a trace. A thread takes one machine at a time, so only that machine's models are in memory. */
final class Backtest {
    private static final int READINGS_BETWEEN_UPDATES = 1 << 10;

    private final Scoring scoring;
    private final Trace trace;
    private final RecordFiles records;
    private final LongConsumer progress;
    private final AtomicLong readingsDone = new AtomicLong();

    /** @param progress is told how many readings are done, from any thread, and may throw to end the run */
    Backtest(Scoring scoring, Trace trace, RecordFiles records, LongConsumer progress) {
        this.scoring = scoring;
        this.trace = trace;
        this.records = records;
        this.progress = progress;
    }

    Evaluation run(int parallelism) {
        return Workers.run(parallelism, trace.machines(), () -> new Worker()).stream()
                .map(worker -> worker.evaluation)
                .reduce(Evaluation::addAll)
                .orElseThrow();
    }

    private final class Worker implements Workers.Worker<String>, MachinePipeline.Listener {
        private final Evaluation evaluation = new Evaluation(scoring);
        private @Nullable RecordWriter writer;
        private int readings;

        @Override
        public void run(String machine) {
            MachinePipeline pipeline = new MachinePipeline(scoring.settings(), machine, this);
            trace.forEachOf(machine, reading -> feed(pipeline, reading));
            pipeline.drain();
            evaluation.finish(machine);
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
            evaluation.observe(slot);
            evaluation.modelsResume();
        }

        @Override
        public void accept(Output output) {
            if (output instanceof Forecast forecast) {
                evaluation.add(forecast);
                write(output, records.forecasts());
            } else {
                write(output, records.scores());
            }
            evaluation.modelsResume();
        }

        @Override
        public void ignored(String metric, Ignored why) {
            evaluation.ignore(metric, why);
        }

        private void write(Output output, @Nullable LineFile file) {
            if (file != null) {
                if (writer == null) {
                    writer = new RecordWriter();
                }
                file.writeLine(writer.write(output));
            }
        }
    }
}
