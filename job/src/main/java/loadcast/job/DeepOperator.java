package loadcast.job;

import java.util.List;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Settings;
import loadcast.core.deep.DeepModels;
import loadcast.core.deep.DeepSeries;
import loadcast.core.deep.Modes;
import loadcast.core.deep.Prepared;
import loadcast.core.model.ModelKind;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import loadcast.job.stream.Staged;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The side branch's last stage: it publishes the modes, and runs a {@link DeepSeries} for each series. */
final class DeepOperator extends Publisher<Staged<Prepared>, DeepSeries> {
    private static final long serialVersionUID = 1;

    DeepOperator(Settings settings, Topics topics, EmitFrom emitFrom) {
        super(SideBranch.budgetPerSeries(settings), settings, topics, emitFrom);
    }

    @Override
    List<ModelKind> models() {
        return settings.deepModels();
    }

    @Override
    public void processElement(StreamRecord<Staged<Prepared>> element) {
        String machine = element.getValue().machine();
        String metric = element.getValue().metric();
        Prepared prepared = element.getValue().value();
        if (prepared == null) {
            forget(machine, metric, DeepSeries::forget);
            return;
        }
        Modes modes = prepared.modes();
        if (modes != null) {
            publish(prepared.slot(), modes);
        }
        // With no deep model too: the history warms one that is added, and frees one that was dropped.
        update(machine, metric, series -> series.observe(prepared, this::publish));
    }

    /** Flink calls this on the thread that ran the models, after a failure too. */
    @Override
    public void close() throws Exception {
        try {
            super.close();
        } finally {
            if (!settings.deepModels().isEmpty()) {
                DeepModels.find().releaseThread();
            }
        }
    }

    @Override
    DeepSeries load(String machine, String metric, Parts parts) {
        return DeepSeries.load(settings, machine, metric, parts);
    }

    @Override
    void save(DeepSeries series, Parts parts, StateWriter out) {
        series.save(parts, out);
    }
}
