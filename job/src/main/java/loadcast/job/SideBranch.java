package loadcast.job;

import java.time.Duration;
import loadcast.connectors.kafka.Outbound;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Settings;
import loadcast.core.deep.DeepSeries;
import loadcast.core.deep.Prepared;
import loadcast.core.deep.Window;
import loadcast.core.slot.Row;
import loadcast.job.stream.SideBranchTypes;
import loadcast.job.stream.Staged;
import loadcast.job.stream.StreamTypes;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.util.OutputTag;

/**
 * The operators for the machines that {@code --deep-machines} selects. They are in the graph even when it selects none,
 * so that a savepoint opens with or without them.
 */
final class SideBranch {
    static final OutputTag<Row> ROWS = new OutputTag<>("rows", SideBranchTypes.ROW);
    /** The deep models, which are nearly all of the branch's state, get a quarter of the budget. */
    private static final int MODELS_SHARE = 4;

    /** For the stages before the models. Their objects are small, and need not outnumber the models' by much. */
    static final long BUDGET_PER_OBJECT = 4 << 20;

    private SideBranch() {}

    static long budgetPerSeries(Settings settings) {
        return Math.max(BUDGET_PER_OBJECT, MODELS_SHARE * DeepSeries.mostBytes(settings));
    }

    /** Unaligned unless Flink is told otherwise, so that a backlog of training cannot time a checkpoint out. */
    static Configuration configuration(ReadableConfig flink, ForecastJob.Ending ending) {
        Configuration configuration = new Configuration()
                .set(
                        CheckpointingOptions.ENABLE_UNALIGNED,
                        flink.getOptional(CheckpointingOptions.ENABLE_UNALIGNED).orElse(true));
        // Nothing overtakes the end of input, so the last checkpoint waits for all the training that is left.
        return ending == ForecastJob.Ending.DRAINED
                ? configuration.set(CheckpointingOptions.CHECKPOINTING_TIMEOUT, Duration.ofDays(7))
                : configuration;
    }

    static DataStream<Outbound> of(DataStream<Row> rows, Settings settings, Topics topics, EmitFrom emitFrom) {
        // This shuffle puts training on threads of its own, behind buffers that an unaligned checkpoint can overtake.
        DataStream<Staged<Window>> windows = rows.keyBy(Row::machine, Types.STRING)
                .transform("windows", SideBranchTypes.WINDOW, new WindowOperator(settings))
                .uid("windows");
        DataStream<Staged<Prepared>> prepared = DataStreamUtils.reinterpretAsKeyedStream(
                        windows, Staged::machine, Types.STRING)
                .transform(
                        "preprocess",
                        SideBranchTypes.PREPARED,
                        new PreprocessOperator(settings, topics.modes() != null))
                .uid("preprocess");
        return DataStreamUtils.reinterpretAsKeyedStream(prepared, Staged::machine, Types.STRING)
                .transform("deep", StreamTypes.OUTBOUND, new DeepOperator(settings, topics, emitFrom))
                .uid("deep");
    }
}
