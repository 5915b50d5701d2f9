package loadcast.job;

import java.io.Serializable;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import loadcast.connectors.format.Decoding;
import loadcast.core.Durations;
import loadcast.core.FailureException;
import loadcast.core.Settings;
import loadcast.core.slot.MachineSorter;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/**
 * The options that give stored values their meaning, checked before the first sample, so that no checkpoint can hold a
 * mix of two meanings. All other options may change freely.
 *
 * @param relearn the metrics that may start afresh for such a change
 */
record StoredSettings(Settings settings, Decoding decoding, Set<String> relearn) implements Serializable {
    /** Of the state as a whole. It rises with the version of any part, so that newer state is refused at the start. */
    static final int VERSION = 1;

    private static final StoredPart PART = new StoredPart("the job", "settings");

    private record Meaning(Set<String> counters, Set<String> gauges, Set<String> sumOver) {}

    /** How this start differs from the last. */
    final class Change {
        private final Meaning before;
        private final Set<String> metrics = new HashSet<>();
        private final Set<String> labels;

        private Change(Meaning before, Meaning now) {
            this.before = before;
            metrics.addAll(inOneOnly(before.counters(), now.counters()));
            metrics.addAll(inOneOnly(before.gauges(), now.gauges()));
            labels = inOneOnly(before.sumOver(), now.sumOver());
        }

        /** Refuses a machine that has series of the old meaning, or marks them. Returns whether it marked any. */
        boolean applyTo(MachineSorter sorter) {
            List<String> affected = sorter.metricsWith(metrics, labels);
            for (String metric : affected) {
                if (!relearn.contains(metric)) {
                    throw refusal(metric);
                }
                sorter.relearn(metric);
            }
            return !affected.isEmpty();
        }

        private FailureException refusal(String metric) {
            String was = metrics.contains(metric)
                    ? typed("--counters", before.counters()) + " and " + typed("--gauges", before.gauges())
                    : typed("--sum-over", before.sumOver());
            String name = metric.replaceAll("\\p{C}", "?");
            return new FailureException("The stored series of " + name + " were learned with " + was
                    + ", and would now mean something else. Go back to that, or add --relearn " + name
                    + " to start that metric afresh and keep the others.");
        }
    }

    /** {@code u8 version | varint step in seconds | counters, gauges, sumOver: varint n, string[n]} */
    Change checkAndStore(OperatorStateStore store) throws Exception {
        ListState<byte[]> state =
                store.getUnionListState(new ListStateDescriptor<>("settings", BytePrimitiveArraySerializer.INSTANCE));
        Meaning before = new Meaning(decoding.counters(), decoding.gauges(), settings.sumOver());
        try {
            for (byte[] stored : state.get()) {
                before = read(PART.open(stored));
            }
        } catch (FailureException refused) {
            throw new SuppressRestartsException(refused);
        }
        Meaning now = new Meaning(
                withDropped(decoding.counters(), before.counters()),
                withDropped(decoding.gauges(), before.gauges()),
                settings.sumOver());
        StateWriter out = new StateWriter();
        out.writeVersion(VERSION);
        out.writeLong(settings.step().toSeconds());
        for (Set<String> names : List.of(now.counters(), now.gauges(), now.sumOver())) {
            out.writeCount(names.size());
            new TreeSet<>(names).forEach(out::writeString);
        }
        state.update(List.of(PART.seal(out)));
        return new Change(before, now);
    }

    private Meaning read(StateReader in) {
        in.readVersion(VERSION);
        Duration step = Duration.ofSeconds(in.readLong());
        if (!step.equals(settings.step())) {
            String was = Durations.format(step);
            throw new FailureException("The stored state was learned with --step " + was + ", not "
                    + Durations.format(settings.step()) + ". Pass --step " + was
                    + ", or start with empty state (another --state-dir, or no savepoint), which learns from all that"
                    + " the input topic still holds.");
        }
        return new Meaning(readNames(in), readNames(in), readNames(in));
    }

    private static Set<String> readNames(StateReader in) {
        return Set.copyOf(Stream.generate(in::readString).limit(in.readCount()).toList());
    }

    /** A metric that --metrics leaves out may come back, and its series are still what they were. */
    private Set<String> withDropped(Set<String> now, Set<String> before) {
        Set<String> names = new HashSet<>(now);
        before.stream().filter(metric -> !settings.wants(metric)).forEach(names::add);
        return names;
    }

    private static Set<String> inOneOnly(Set<String> some, Set<String> others) {
        Set<String> names = new HashSet<>(some);
        names.addAll(others);
        names.removeIf(name -> some.contains(name) && others.contains(name));
        return names;
    }

    private static String typed(String option, Set<String> names) {
        return names.isEmpty() ? "no " + option : option + " " + String.join(",", new TreeSet<>(names));
    }
}
