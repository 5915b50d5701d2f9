package loadcast.job;

import java.util.List;
import loadcast.connectors.format.RecordWriter;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.connectors.kafka.Outbound;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Settings;
import loadcast.core.deep.Modes;
import loadcast.core.model.ModelKind;
import loadcast.core.series.Forecast;
import loadcast.core.series.Output;
import loadcast.core.series.Score;
import loadcast.core.slot.Slot;
import org.apache.flink.runtime.state.StateInitializationContext;

/** A stage that runs models, and turns their forecasts, scores and modes into records for their topics. */
@SuppressWarnings("NullAway.Init") // Flink calls initializeState first.
abstract class Publisher<I, S> extends StageOperator<I, Outbound, S> {
    private static final long serialVersionUID = 1;

    final Settings settings;
    private final Topics topics;
    private final EmitFrom emitFrom;

    /** The time before which records are dropped. */
    private transient long firstSlot;

    private transient RecordWriter writer;
    private transient ForecastMetrics forecastMetrics;

    Publisher(long budgetPerObject, Settings settings, Topics topics, EmitFrom emitFrom) {
        super(budgetPerObject);
        this.settings = settings;
        this.topics = topics;
        this.emitFrom = emitFrom;
    }

    /** Those that this stage runs. */
    abstract List<ModelKind> models();

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        firstSlot = emitFrom.firstSlot(context, settings.step());
        writer = new RecordWriter();
        forecastMetrics = new ForecastMetrics(
                JobMetrics.of(getMetricGroup()),
                models(),
                settings.stepMillis(),
                getProcessingTimeService()::getCurrentProcessingTime);
    }

    final void publish(Output record) {
        if (!isPublished(record.time())) {
            return;
        }
        String topic = topics.scores();
        if (record instanceof Forecast forecast) {
            topic = topics.forecasts();
            forecastMetrics.add(forecast);
        } else {
            forecastMetrics.add((Score) record);
        }
        send(new Outbound(topic, record.machine(), writer.write(record)));
    }

    final void publish(Slot slot, Modes modes) {
        String topic = topics.modes();
        if (topic != null && isPublished(slot.index() * settings.stepMillis())) {
            send(new Outbound(topic, slot.machine(), writer.write(slot, settings.step(), modes)));
        }
    }

    private boolean isPublished(long slot) {
        return slot >= firstSlot;
    }
}
