package loadcast.job;

import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import loadcast.connectors.kafka.Inbound;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.core.Settings;
import loadcast.core.slot.Arrival;
import loadcast.core.slot.MachineSorter;
import loadcast.core.slot.Progress;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.streaming.api.operators.BoundedOneInput;
import org.apache.flink.streaming.api.operators.InternalTimer;
import org.apache.flink.streaming.api.operators.InternalTimerService;
import org.apache.flink.streaming.api.operators.Triggerable;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.jspecify.annotations.Nullable;

/** Runs a {@link MachineSorter} for each machine. A process function would see neither idleness nor the input's end. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
final class SortOperator extends StageOperator<Inbound, SeriesEvent, MachineSorter>
        implements Triggerable<String, VoidNamespace>, BoundedOneInput {
    private static final long serialVersionUID = 1;
    /** A generous size for a machine's sorter, over the eighth of the budget that sorters get. */
    private static final long BUDGET_PER_MACHINE = 8 * 4_096;

    /** Keeps the partitions of topics with like names apart. */
    private static final int GOLDEN_RATIO = 0x9E3779B9;

    private final StoredSettings stored;
    private final Settings settings;
    private final String rejectsTopic;
    private final long hold;
    private final boolean closesQuietSlots;
    private final GroupFeed.Timing groupTiming;

    private transient InternalTimerService<VoidNamespace> timers;
    private transient StoredSettings.Change change;
    private transient Census census;
    private transient SortOutlets outlets;
    private transient @Nullable GroupFeed groups;
    private transient long runningSince;
    private transient long watermark;
    private transient volatile boolean idle;

    SortOperator(
            StoredSettings stored,
            String rejectsTopic,
            Duration hold,
            boolean closesQuietSlots,
            GroupFeed.Timing groupTiming) {
        super(BUDGET_PER_MACHINE);
        this.stored = stored;
        settings = stored.settings();
        this.rejectsTopic = rejectsTopic;
        this.hold = hold.toMillis();
        this.closesQuietSlots = closesQuietSlots;
        this.groupTiming = groupTiming;
    }

    @Override
    public void initializeState(StateInitializationContext context) throws Exception {
        change = stored.checkAndStore(context.getOperatorStateStore());
        if (settings.grouping().isOn()) {
            groups = new GroupFeed(settings, groupTiming, output, context.getOperatorStateStore());
        }
    }

    @Override
    public void open() {
        MetricGroup group = JobMetrics.of(getMetricGroup());
        census = new Census(group, settings.metrics());
        super.open();
        RejectPublisher rejects = new RejectPublisher(rejectsTopic, group, this::now);
        outlets = new SortOutlets(output, groups, rejects, group, () -> (String) getCurrentKey());
        group.gauge(JobMetrics.INPUT_IDLE, () -> idle ? 1 : 0);
        runningSince = now();
        watermark = Long.MIN_VALUE;
        timers = getInternalTimerService("checks", VoidNamespaceSerializer.INSTANCE, this);
        if (groups != null) {
            tick(groups);
        }
    }

    private void tick(GroupFeed feed) {
        feed.send(now(), watermark, idle);
        var unused = getProcessingTimeService().registerTimer(now() + GroupFeed.TICK, time -> tick(feed));
    }

    @Override
    public void prepareSnapshotPreBarrier(long checkpoint) throws Exception {
        if (groups != null) {
            groups.beforeCheckpoint(now(), watermark, idle);
        }
    }

    @Override
    void review(String machine, Parts parts) {
        MachineSorter sorter = load(machine, WHOLE_MACHINE, parts);
        noteChange(machine, sorter, 0);
        if (change.applyTo(sorter)) {
            save(sorter, parts, new StateWriter());
        }
    }

    @Override
    public void processElement(StreamRecord<Inbound> element) {
        Inbound.Received received = (Inbound.Received) element.getValue();
        census.count(received.reading());
        if (groups != null) {
            groups.clock().noteSample(received.reading().time());
        }
        update(received.reading().machine(), WHOLE_MACHINE, sorter -> {
            long planned = sorter.nextCheck();
            int series = sorter.seriesCount();
            outlets.setCurrent(received);
            sorter.accept(received.reading(), arrivalOf(received), outlets);
            outlets.setCurrent(null);
            noteChange(received.reading().machine(), sorter, series);
            if (sorter.nextCheck() != planned) {
                timers.deleteProcessingTimeTimer(VoidNamespace.INSTANCE, planned);
                timers.registerProcessingTimeTimer(VoidNamespace.INSTANCE, sorter.nextCheck());
            }
        });
    }

    private Arrival arrivalOf(Inbound.Received received) {
        boolean isMoving = !idle && watermark != Long.MIN_VALUE;
        return new Arrival(
                now(),
                received.topic().hashCode() * GOLDEN_RATIO + received.partition(),
                isMoving && received.reading().time() > watermark);
    }

    @Override
    public void onProcessingTime(InternalTimer<String, VoidNamespace> timer) {
        update(timer.getKey(), WHOLE_MACHINE, sorter -> {
            int series = sorter.seriesCount();
            sorter.check(new Progress(now(), runningSince, watermark, idle, hold, closesQuietSlots), outlets);
            noteChange(timer.getKey(), sorter, series);
            if (!sorter.isEmpty()) {
                timers.registerProcessingTimeTimer(VoidNamespace.INSTANCE, sorter.nextCheck());
            }
        });
    }

    @Override
    public void onEventTime(InternalTimer<String, VoidNamespace> timer) {}

    @Override
    public void processWatermark(Watermark mark) throws Exception {
        // The last watermark marks the end of input, which expires nothing.
        if (!mark.equals(Watermark.MAX_WATERMARK)) {
            watermark = mark.getTimestamp();
            // The groups have a watermark of their own, which goes on while the input is idle.
            if (groups == null) {
                super.processWatermark(mark);
            }
        }
    }

    @Override
    public void processWatermarkStatus(WatermarkStatus status) throws Exception {
        idle = status.isIdle();
        if (groups == null) {
            super.processWatermarkStatus(status);
        }
    }

    @Override
    public void endInput() {
        writeBack();
        for (String machine : storedMachines()) {
            setCurrentKey(machine);
            update(machine, WHOLE_MACHINE, sorter -> sorter.drain(outlets));
        }
        if (groups != null) {
            groups.drain();
        }
    }

    private List<String> storedMachines() {
        try (Stream<String> keys =
                this.<String>getKeyedStateBackend().getKeys(KeyedParts.STATE_NAME, VoidNamespace.INSTANCE)) {
            return keys.distinct().toList();
        }
    }

    /** @param seriesBefore as many as the sorter had when it was last noted */
    private void noteChange(String machine, MachineSorter sorter, int seriesBefore) {
        census.recount(seriesBefore, sorter);
        if (groups != null) {
            groups.clock().noteSorter(machine, sorter);
        }
    }

    @Override
    MachineSorter load(String machine, String metric, Parts parts) {
        return MachineSorter.load(settings, machine, parts);
    }

    @Override
    void save(MachineSorter sorter, Parts parts, StateWriter out) {
        sorter.save(parts, out);
    }

    private long now() {
        return getProcessingTimeService().getCurrentProcessingTime();
    }
}
