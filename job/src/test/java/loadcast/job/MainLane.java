package loadcast.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loadcast.connectors.format.Decoding;
import loadcast.connectors.kafka.Inbound;
import loadcast.connectors.kafka.Outbound;
import loadcast.connectors.kafka.Topics;
import loadcast.core.Labels;
import loadcast.core.Reading;
import loadcast.core.Settings;
import loadcast.core.slot.SeriesEvent;
import loadcast.job.stream.StreamTypes;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.metrics.CharacterFilter;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.clusterframework.types.ResourceID;
import org.apache.flink.runtime.executiongraph.ExecutionGraphTestUtils;
import org.apache.flink.runtime.metrics.groups.TaskManagerMetricGroup;
import org.apache.flink.runtime.metrics.util.TestingMetricRegistry;
import org.apache.flink.runtime.operators.testutils.MockEnvironmentBuilder;
import org.apache.flink.runtime.state.storage.JobManagerCheckpointStorage;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;

/** The sorter and the models in Flink's test harness, on a clock that the test sets. The step is a minute. */
final class MainLane implements AutoCloseable {
    static final long START = 1_767_571_200_000L;
    static final long MINUTE = 60_000;
    static final String PREFIX = "flink_taskmanager_job_task_operator_loadcast_";

    private static final Topics TOPICS = new Topics(List.of("input"), null, "forecasts", "scores", "rejects", null);

    record Checkpoint(OperatorSubtaskState sort, OperatorSubtaskState forecast) {
        long bytes() {
            return sort.getStateSize() + forecast.getStateSize();
        }
    }

    /** By their names in Prometheus, with a space and the label's value after those that have one. */
    final Map<String, Metric> metrics = new HashMap<>();

    final List<Outbound> records = new ArrayList<>();
    final KeyedOneInputStreamOperatorTestHarness<String, Inbound, SeriesEvent> sort;
    final KeyedOneInputStreamOperatorTestHarness<String, SeriesEvent, Outbound> forecast;
    int partition;
    private long checkpoints;

    MainLane(String... options) throws Exception {
        this(null, new StoredSettings(settings(options), Decoding.of(Set.of()), Set.of()));
    }

    /** @param from null for empty state */
    MainLane(Checkpoint from, StoredSettings stored) throws Exception {
        sort = harness(
                new SortOperator(
                        stored, TOPICS.rejects(), Duration.ofSeconds(2), true, new GroupFeed.Timing(0, 0, true)),
                inbound -> ((Inbound.Received) inbound).reading().machine());
        forecast = harness(new ForecastOperator(stored.settings(), TOPICS, EmitFrom.THE_START), SeriesEvent::machine);
        try {
            sort.setup(StreamTypes.SERIES_EVENT.createSerializer(
                    sort.getExecutionConfig().getSerializerConfig()));
            forecast.setup(StreamTypes.OUTBOUND.createSerializer(
                    sort.getExecutionConfig().getSerializerConfig()));
            sort.initializeState(from == null ? null : from.sort());
            forecast.initializeState(from == null ? null : from.forecast());
            sort.open();
            forecast.open();
        } catch (Exception refused) {
            close();
            throw refused;
        }
    }

    static Settings settings(String... options) {
        List<String> all = new ArrayList<>(List.of(options));
        all.add("--step=1m");
        return Settings.of(all.toArray(String[]::new));
    }

    private <I, O> KeyedOneInputStreamOperatorTestHarness<String, I, O> harness(
            OneInputStreamOperator<I, O> operator, KeySelector<I, String> key) throws Exception {
        TestingMetricRegistry registry = TestingMetricRegistry.builder()
                .setRegisterConsumer((metric, name, group) -> {
                    String[] scope = group.getScopeComponents();
                    String last = scope[scope.length - 1];
                    String full = "flink_" + group.getLogicalScope(CharacterFilter.NO_OP_FILTER, '_') + "_" + name;
                    if (full.startsWith(PREFIX)) {
                        metrics.put(last.equals("loadcast") ? full : full + " " + last, metric);
                    }
                })
                .build();
        var harness = new KeyedOneInputStreamOperatorTestHarness<>(
                operator,
                key,
                Types.STRING,
                new MockEnvironmentBuilder()
                        .setMetricGroup(TaskManagerMetricGroup.createTaskManagerMetricGroup(
                                        registry, "host", ResourceID.generate())
                                .addJob(new JobID(), "job")
                                .addTask(ExecutionGraphTestUtils.createExecutionAttemptId(), "task"))
                        .build());
        harness.setCheckpointStorage(new JobManagerCheckpointStorage(Integer.MAX_VALUE));
        return harness;
    }

    void send(String machine, String metric, long time, double value, Labels labels) throws Exception {
        Reading reading = new Reading(machine, metric, time, value, labels);
        sort.processElement(new StreamRecord<>(new Inbound.Received(reading, "input", partition, 0)));
        pass();
    }

    void send(String machine, String metric, long minute, double value) throws Exception {
        send(machine, metric, START + minute * MINUTE, value, Labels.NONE);
    }

    /** Moves the watermark and the clock to ten seconds after this minute's start. */
    void reach(long minute) throws Exception {
        long time = START + minute * MINUTE + 10_000;
        sort.processWatermark(new Watermark(time));
        runUntil(time);
    }

    void runUntil(long time) throws Exception {
        forecast.setProcessingTime(time);
        sort.setProcessingTime(time);
        pass();
    }

    @SuppressWarnings("unchecked")
    private void pass() throws Exception {
        for (Object next = sort.getOutput().poll();
                next != null;
                next = sort.getOutput().poll()) {
            if (next instanceof StreamRecord<?> event) {
                forecast.processElement((StreamRecord<SeriesEvent>) event);
            }
        }
        records.addAll(forecast.extractOutputValues());
        forecast.getOutput().clear();
        var rejects = sort.getSideOutput(RejectPublisher.REJECTS);
        while (rejects != null && !rejects.isEmpty()) {
            records.add(rejects.remove().getValue());
        }
    }

    Checkpoint checkpoint() throws Exception {
        checkpoints++;
        return new Checkpoint(sort.snapshot(checkpoints, 0), forecast.snapshot(checkpoints, 0));
    }

    List<String> read(String topic, String machine) {
        return records.stream()
                .filter(record -> record.topic().equals(topic) && machine.equals(record.machine()))
                .map(record -> new String(record.json(), UTF_8))
                .toList();
    }

    /** @param name without {@link #PREFIX} */
    double metric(String name) {
        Metric metric = metrics.get(PREFIX + name);
        return metric instanceof Counter counter
                ? (double) counter.getCount()
                : ((Number) ((Gauge<?>) metric).getValue()).doubleValue();
    }

    @Override
    public void close() throws Exception {
        for (var harness : List.of(sort, forecast)) {
            harness.close();
            harness.getEnvironment().close();
        }
    }
}
