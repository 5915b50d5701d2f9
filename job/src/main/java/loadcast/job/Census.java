package loadcast.job;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.core.Reading;
import loadcast.core.slot.MachineSorter;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/** Counts the samples, series and machines of one subtask of the sorter. */
final class Census {
    private final Counter samples;
    private final Map<String, Counter> samplesByName = new HashMap<>();
    private volatile int series;
    private volatile int machines;

    /** @param named the names in {@code --metrics}. Senders' own names would make no end of Flink metrics */
    Census(MetricGroup group, Set<String> named) {
        samples = group.counter(JobMetrics.SAMPLES);
        named.forEach(name -> samplesByName.put(
                name, group.addGroup(JobMetrics.BY_METRIC, name).counter(JobMetrics.ARRIVALS)));
        group.gauge(JobMetrics.SERIES, () -> series);
        group.gauge(JobMetrics.MACHINES, () -> machines);
    }

    void count(Reading reading) {
        samples.inc();
        Counter named = samplesByName.isEmpty() ? null : samplesByName.get(reading.metric());
        if (named != null) {
            named.inc();
        }
    }

    /** @param before the machine's number of series when it was last counted */
    @SuppressWarnings("NonAtomicVolatileUpdate") // Reporters only read.
    void recount(int before, MachineSorter machine) {
        int now = machine.seriesCount();
        if (now != before) {
            series += now - before;
            machines += Integer.signum(now) - Integer.signum(before);
        }
    }
}
