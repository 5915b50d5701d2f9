package loadcast.job;

import java.time.Duration;
import java.util.TreeSet;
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
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/**
 * The job's graph. Savepoints know an operator by its uid, so those never change.
 *
 * <pre>
 * events - filter - keyBy(machine) - sort - forecast - forecasts and scores
 *            |                        |'- keyBy(machine) - windows - preprocess - deep - forecasts, scores and modes
 *            |                        |'- keyBy(group) - groups - forecast - the groups' forecasts and scores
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
        kafka.checkInterval(Duration.ofMillis(flink.getCheckpointInterval()));
        Topics topics = kafka.options().topics();

        SingleOutputStreamOperator<Inbound> readings = flink.fromSource(
                        kafka.source(StreamTypes.INBOUND, ending == Ending.DRAINED),
                        new ReadingWatermarks(options.maxDisorder(), options.idleTimeout()),
                        "events")
                .uid("events")
                .process(new RejectFilter(topics.rejects(), settings.grouping()), StreamTypes.INBOUND)
                .name("filter")
                .uid("filter");

        readings.getSideOutput(RejectFilter.NOTICES)
                .transform("watch", Types.VOID, new TopicWatch())
                .uid("watch")
                .setParallelism(1);

        Duration hold = options.idleTimeout().dividedBy(2);
        GroupFeed.Timing groupTiming =
                new GroupFeed.Timing(options.maxDisorder().toMillis(), hold.toMillis(), ending == Ending.NEVER);
        StoredSettings stored = new StoredSettings(settings, kafka.decoding(), options.relearn());
        SortOperator sort = new SortOperator(stored, topics.rejects(), hold, ending != Ending.STOPPED, groupTiming);
        SingleOutputStreamOperator<SeriesEvent> slots = readings.keyBy(ForecastJob::machineOf, Types.STRING)
                .transform("sort", StreamTypes.SERIES_EVENT, sort)
                .uid("sort");

        // Slots are already on their machine's subtask, so the models chain to the sorter without another shuffle.
        SingleOutputStreamOperator<Outbound> records = DataStreamUtils.reinterpretAsKeyedStream(
                        slots, SeriesEvent::machine, Types.STRING)
                .transform("forecast", StreamTypes.OUTBOUND, new ForecastOperator(settings, topics, options.emitFrom()))
                .uid("forecast");

        write(records, "forecasts");
        write(
                SideBranch.of(slots.getSideOutput(SideBranch.ROWS), settings, topics, options.emitFrom()),
                "deep-forecasts");
        write(
                GroupBranch.of(slots.getSideOutput(GroupBranch.CHANGES), settings, topics, options.emitFrom(), hold),
                "group-forecasts");
        write(
                readings.getSideOutput(RejectPublisher.REJECTS).union(slots.getSideOutput(RejectPublisher.REJECTS)),
                "rejects");
    }

    /** @param name the sink's uid, and part of its transactional ids */
    private void write(DataStream<Outbound> records, String name) {
        String work = settings.step() + " " + settings.horizon() + " "
                + settings.models().stream().map(Enum::name).sorted().toList() + " "
                + new TreeSet<>(settings.metrics()) + " " + settings.deepMachines();
        records.sinkTo(kafka.sink(name, work)).name(name.replace('-', ' ')).uid(name);
    }

    private static String machineOf(Inbound reading) {
        return ((Inbound.Received) reading).reading().machine();
    }
}
