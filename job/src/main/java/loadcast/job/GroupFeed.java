package loadcast.job;

import java.io.Serializable;
import java.util.List;
import java.util.stream.StreamSupport;
import loadcast.core.Settings;
import loadcast.core.group.Changes;
import loadcast.core.group.GroupClock;
import loadcast.core.slot.Share;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.streaming.api.operators.Output;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** What one subtask of the sorter sends the groups: its machines' shares, and after them the groups' watermark. */
final class GroupFeed {
    /** Milliseconds between calls of {@link #send}. */
    static final long TICK = 200;

    /** As for {@link GroupClock}. */
    record Timing(long disorder, long hold, boolean isLive) implements Serializable {}

    private final Output<?> output;
    private final Changes changes;
    private final GroupClock clock;
    private final ListState<Long> storedWatermark;

    /** A source starts without a watermark. Slots that were about to close must not wait for the next sample. */
    private final long watermarkBeforeStart;

    private long sent = Long.MIN_VALUE;

    GroupFeed(Settings settings, Timing timing, Output<?> output, OperatorStateStore store) throws Exception {
        storedWatermark = store.getUnionListState(new ListStateDescriptor<>("group-watermark", Types.LONG));
        watermarkBeforeStart = StreamSupport.stream(storedWatermark.get().spliterator(), false)
                .min(Long::compare)
                .orElse(Long.MIN_VALUE);
        this.output = output;
        changes = new Changes(change -> output.collect(GroupBranch.CHANGES, new StreamRecord<>(change)));
        clock = new GroupClock(settings.stepMillis(), timing.disorder(), timing.hold(), timing.isLive());
    }

    GroupClock clock() {
        return clock;
    }

    void add(Share share) {
        clock.noteShare(share);
        changes.add(share);
    }

    void send(long now, long watermark, boolean idle) {
        sendUpTo(clock.advance(now, known(watermark, idle), idle));
    }

    /** Gathered shares are sent and not stored. */
    void beforeCheckpoint(long now, long watermark, boolean idle) throws Exception {
        send(now, watermark, idle);
        storedWatermark.update(List.of(known(watermark, true)));
    }

    private long known(long watermark, boolean idle) {
        return idle && watermark == Long.MIN_VALUE ? watermarkBeforeStart : watermark;
    }

    void drain() {
        sendUpTo(Long.MAX_VALUE);
    }

    private void sendUpTo(long complete) {
        changes.flush();
        if (complete > sent) {
            sent = complete;
            output.emitWatermark(new Watermark(complete));
        }
    }
}
