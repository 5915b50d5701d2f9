package loadcast.app.backtest;

import loadcast.app.cli.LineFile;
import loadcast.app.cli.RecordFiles;
import loadcast.app.report.evaluation.Evaluation;
import loadcast.app.report.evaluation.Scoring;
import loadcast.connectors.format.RecordWriter;
import loadcast.core.series.Forecast;
import loadcast.core.series.Output;
import loadcast.core.slot.Ignored;
import loadcast.core.slot.Slot;
import org.jspecify.annotations.Nullable;

/** Judges what the models of one thread put out, and writes it to the files of records. */
class Recorder implements MachinePipeline.Listener {
    final Evaluation evaluation;

    private final RecordFiles records;
    private @Nullable RecordWriter writer;

    Recorder(Scoring scoring, RecordFiles records) {
        evaluation = new Evaluation(scoring);
        this.records = records;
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
        judged(output);
        evaluation.modelsResume();
    }

    /** For further work on a record, which is then not counted as the models' time. */
    void judged(Output output) {}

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
