package loadcast.app.run;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.job.TopicWatch;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.connector.kafka.source.metrics.KafkaSourceReaderMetrics;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.metrics.reporter.MetricReporterFactory;
import org.apache.kafka.common.TopicPartition;

/** The metrics of a job in this process, as they stand now. It gets them as a Flink reporter. */
public final class LiveMetrics implements MetricReporter {
    /** Flink makes reporters from configuration alone, so each waits here under a name until its cluster starts. */
    private static final Map<String, LiveMetrics> AWAITED = new ConcurrentHashMap<>();

    private static final String NAME = "name";

    /** Found by Flink's service loader. */
    public static final class Factory implements MetricReporterFactory {
        @Override
        public MetricReporter createMetricReporter(Properties properties) {
            return Objects.requireNonNull(AWAITED.remove(properties.getProperty(NAME)));
        }
    }

    private record Entry(String name, MetricGroup group) {}

    private final Map<Metric, Entry> metrics = new ConcurrentHashMap<>();

    void attachTo(Configuration cluster) {
        String name = UUID.randomUUID().toString();
        AWAITED.put(name, this);
        cluster.setString("metrics.reporter.live.factory.class", Factory.class.getName());
        cluster.setString("metrics.reporter.live." + NAME, name);
    }

    /** The sum of one of {@link JobMetrics} over all subtasks. What is redone after a restart counts again. */
    public long total(String name) {
        return values(name).sum();
    }

    /** The samples of one name in {@code --metrics}. */
    long arrivals(String metricName) {
        return named(JobMetrics.ARRIVALS)
                .filter(metric -> metricName.equals(
                        metric.getValue().group().getAllVariables().get("<" + JobMetrics.BY_METRIC + ">")))
                .mapToLong(metric -> value(metric.getKey()))
                .sum();
    }

    List<TopicWatch.Warning> warnings() {
        return named(JobMetrics.WARNINGS)
                .flatMap(metric -> ((List<?>) ((Gauge<?>) metric.getKey()).getValue()).stream())
                .map(TopicWatch.Warning.class::cast)
                .toList();
    }

    boolean isInputIdle() {
        return values(JobMetrics.INPUT_IDLE).min().orElse(0) == 1;
    }

    /** The next offset that the source will read, or at most 0 while it has neither read nor checkpointed. */
    long position(TopicPartition partition) {
        return Math.max(
                offset(KafkaSourceReaderMetrics.CURRENT_OFFSET_METRIC_GAUGE, partition) + 1,
                offset(KafkaSourceReaderMetrics.COMMITTED_OFFSET_METRIC_GAUGE, partition));
    }

    private long offset(String gauge, TopicPartition partition) {
        return named(gauge)
                .filter(metric -> {
                    Map<String, String> scope = metric.getValue().group().getAllVariables();
                    return partition.topic().equals(scope.get("<topic>"))
                            && Integer.toString(partition.partition()).equals(scope.get("<partition>"));
                })
                .mapToLong(metric -> value(metric.getKey()))
                .max()
                .orElse(-1);
    }

    private LongStream values(String name) {
        return named(name).mapToLong(metric -> value(metric.getKey()));
    }

    private Stream<Map.Entry<Metric, Entry>> named(String name) {
        return metrics.entrySet().stream()
                .filter(metric -> metric.getValue().name().equals(name));
    }

    private static long value(Metric metric) {
        return metric instanceof Counter counter
                ? counter.getCount()
                : ((Number) ((Gauge<?>) metric).getValue()).longValue();
    }

    @Override
    public void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
        if (!(metric instanceof Counter)
                || Arrays.asList(group.getScopeComponents()).contains(JobMetrics.GROUP)) {
            metrics.put(metric, new Entry(name, group));
        }
    }

    @Override
    public void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {
        // Counts outlive their tasks, so that they can be summed up when the job has ended.
        if (!(metric instanceof Counter)) {
            metrics.remove(metric);
        }
    }

    @Override
    public void open(MetricConfig config) {}

    @Override
    public void close() {}
}
