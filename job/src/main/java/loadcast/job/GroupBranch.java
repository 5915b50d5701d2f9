package loadcast.job;

import java.time.Duration;
import loadcast.connectors.kafka.Outbound;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Settings;
import loadcast.core.group.Change;
import loadcast.core.slot.SeriesEvent;
import loadcast.job.stream.GroupTypes;
import loadcast.job.stream.StreamTypes;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.util.OutputTag;

/** The operators for {@code --group-by}. They are in the graph without it too, so that a savepoint opens either way. */
final class GroupBranch {
    static final OutputTag<Change> CHANGES = new OutputTag<>("changes", GroupTypes.CHANGE);

    private GroupBranch() {}

    static DataStream<Outbound> of(
            DataStream<Change> changes, Settings settings, Topics topics, EmitFrom emitFrom, Duration hold) {
        DataStream<SeriesEvent> slots = changes.keyBy(change -> change.key().group(), Types.STRING)
                .transform("groups", StreamTypes.SERIES_EVENT, new GroupOperator(settings, hold))
                .uid("groups");
        return DataStreamUtils.reinterpretAsKeyedStream(slots, SeriesEvent::machine, Types.STRING)
                .transform(
                        "forecast groups",
                        StreamTypes.OUTBOUND,
                        new ForecastOperator(settings.forGroups(), topics, emitFrom))
                .uid("forecast-groups");
    }
}
