package loadcast.job;

import loadcast.connectors.kafka.Inbound;
import loadcast.connectors.kafka.KafkaConnectors;
import loadcast.connectors.kafka.Outbound;
import loadcast.connectors.kafka.ReadingWatermarks;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Settings;
import loadcast.core.UsageException;
import loadcast.core.slot.SeriesEvent;
import loadcast.job.stream.StreamTypes;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * The job's graph. Savepoints know an operator by its uid, so those never change.
 *
 * <pre>
 * events - filter - keyBy(machine) - sort - forecast - forecasts and scores
 *            |                        |'- keyBy(machine) - windows - preprocess - deep - forecasts, scores and modes
 *            |------------------------'-- rejects
 *            '- watch
 * </pre>
 */
public record ForecastJob(Settings settings, KafkaConnectors kafka, JobOptions options, Ending ending) {
    /** How the job is meant to end. */
    public enum Ending {
        NEVER,
        /** By a stop at given offsets. Open slots then stay open, so that the output does not depend on timing. */
        STOPPED,
        /** At the offsets that the input has when the job starts, with every slot closed. */
        DRAINED
    }

    /** Refuses options that contradict each other. */
    public static void check(Settings settings, Topics topics) {
        boolean hasWork = !settings.deepModels().isEmpty() || topics.modes() != null;
        UsageException.require(
                topics.modes() == null || settings.deepMachines() != null,
                "--modes-topic has the modes of the side branch's machines. Select them with --deep-machines REGEX.");
        UsageException.require(
                hasWork || settings.deepMachines() == null,
                "--deep-machines has nothing to do. Add a deep model to --models, or name a --modes-topic.");
    }

    public void addTo(StreamExecutionEnvironment flink) {
        flink.configure(options.configuration(flink.getConfiguration()));
        if (settings.deepMachines() != null) {
            flink.configure(SideBranch.configuration(flink.getConfiguration(), ending));
        }
        Topics topics = kafka.options().topics();

        SingleOutputStreamOperator<Inbound> readings = flink.fromSource(
                        kafka.source(StreamTypes.INBOUND, ending == Ending.DRAINED),
                        new ReadingWatermarks(options.maxDisorder(), options.idleTimeout()),
                        "events")
                .uid("events")
                .process(new RejectFilter(topics.rejects()), StreamTypes.INBOUND)
                .name("filter")
                .uid("filter");

        readings.getSideOutput(RejectFilter.NOTICES)
                .transform("watch", Types.VOID, new TopicWatch())
                .uid("watch")
                .setParallelism(1);

        SortOperator sort = new SortOperator(
                settings, topics.rejects(), options.idleTimeout().dividedBy(2), ending != Ending.STOPPED);
        SingleOutputStreamOperator<SeriesEvent> slots = readings.keyBy(ForecastJob::machineOf, Types.STRING)
                .transform("sort", StreamTypes.SERIES_EVENT, sort)
                .uid("sort");

        // Slots are already on their machine's subtask, so the models chain to the sorter without another shuffle.
        SingleOutputStreamOperator<Outbound> records = DataStreamUtils.reinterpretAsKeyedStream(
                        slots, SeriesEvent::machine, Types.STRING)
                .transform("forecast", StreamTypes.OUTBOUND, new ForecastOperator(settings, topics, options.emitFrom()))
                .uid("forecast");

        records.sinkTo(kafka.sink()).name("forecasts").uid("forecasts");
        SideBranch.of(slots.getSideOutput(SideBranch.ROWS), settings, topics, options.emitFrom())
                .sinkTo(kafka.sink())
                .name("deep forecasts")
                .uid("deep-forecasts");
        readings.getSideOutput(RejectPublisher.REJECTS)
                .union(slots.getSideOutput(RejectPublisher.REJECTS))
                .sinkTo(kafka.sink())
                .name("rejects")
                .uid("rejects");
    }

    private static String machineOf(Inbound reading) {
        return ((Inbound.Received) reading).reading().machine();
    }
}
