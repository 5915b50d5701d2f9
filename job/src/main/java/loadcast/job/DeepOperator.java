package loadcast.job;

import loadcast.connectors.format.RecordWriter;
import loadcast.connectors.kafka.Outbound;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Settings;
import loadcast.core.deep.DeepModels;
import loadcast.core.deep.DeepSeries;
import loadcast.core.deep.Modes;
import loadcast.core.deep.Prepared;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import loadcast.job.stream.Staged;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The side branch's last stage: it publishes the modes, and runs a {@link DeepSeries} for each series. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class DeepOperator extends StageOperator<Staged<Prepared>, Outbound, DeepSeries> {
    private static final long serialVersionUID = 1;

    private final Settings settings;
    private final Topics topics;
    private final EmitFrom emitFrom;
    private transient long firstSlot;
    private transient Publisher publisher;
    private transient RecordWriter writer;

    DeepOperator(Settings settings, Topics topics, EmitFrom emitFrom) {
        super(SideBranch.budgetPerSeries(settings));
        this.settings = settings;
        this.topics = topics;
        this.emitFrom = emitFrom;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        firstSlot = emitFrom.firstSlot(context, settings.step());
    }

    @Override
    public void open() {
        super.open();
        publisher = new Publisher(topics, getMetricGroup(), firstSlot, this::send);
        writer = new RecordWriter();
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
        String modesTopic = topics.modes();
        if (modes != null && modesTopic != null && prepared.slot().index() * settings.stepMillis() >= firstSlot) {
            send(new Outbound(modesTopic, machine, writer.write(prepared.slot(), settings.step(), modes)));
        }
        if (!settings.deepModels().isEmpty()) {
            update(machine, metric, series -> series.observe(prepared, publisher::publish));
        }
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
