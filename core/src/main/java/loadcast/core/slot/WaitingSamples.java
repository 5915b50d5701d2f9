package loadcast.core.slot;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Predicate;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** The samples of one metric that cannot be released yet, in time order. */
final class WaitingSamples {
    static final int MAX_PARTS = 10_000;

    // About what they take on the heap, besides their text.
    private static final int SAMPLE_BYTES = 160;
    private static final int LABEL_BYTES = 96;
    private static final int PART_BYTES = 128;

    /**
     * Waiting samples that go out as one.
     *
     * @param decidedAt no sample after this time could have joined them
     */
    record Group(List<Sample> members, Sample merged, long decidedAt) {
        long span() {
            return merged.time() - members.get(0).time();
        }
    }

    private final NavigableSet<Sample> samples = new TreeSet<>(Sample.IN_TIME_ORDER);
    private final Quota quota;
    private int parts;
    private long bytes;

    WaitingSamples(Quota quota) {
        this.quota = quota;
    }

    /** Adds a part to the sample that is like {@code empty}. Returns why it could not, if so. */
    @Nullable
    Ignored add(Sample empty, Part part, double value) {
        Sample sample = samples.add(empty) ? empty : Objects.requireNonNull(samples.ceiling(empty));
        if (sample.parts().size() == MAX_PARTS) {
            return Ignored.TOO_MANY_SERIES;
        }
        if (sample.parts().putIfAbsent(part, value) != null) {
            return Ignored.REPEAT;
        }
        parts++;
        weigh(bytesOf(part) + (sample.parts().size() == 1 ? bytesOf(sample.labels()) : 0));
        return null;
    }

    void remove(Sample sample) {
        samples.remove(sample);
        parts -= sample.parts().size();
        weigh(-bytesOf(sample));
    }

    void clear() {
        samples.clear();
        parts = 0;
        weigh(-bytes);
    }

    private void weigh(long change) {
        bytes += change;
        quota.addWaiting(change);
    }

    private static long bytesOf(Sample sample) {
        long sum = bytesOf(sample.labels());
        for (Part part : sample.parts().keySet()) {
            sum += bytesOf(part);
        }
        return sum;
    }

    private static int bytesOf(Labels labels) {
        int sum = SAMPLE_BYTES;
        for (int i = 0; i < labels.size(); i++) {
            sum += LABEL_BYTES + labels.name(i).length() + labels.value(i).length();
        }
        return sum;
    }

    private static int bytesOf(Part part) {
        return PART_BYTES + part.unit().length() + part.state().length();
    }

    boolean hasLabel(String name) {
        return samples.stream()
                .anyMatch(sample ->
                        Sample.hasLabel(name, sample.labels(), sample.parts().keySet()));
    }

    boolean isEmpty() {
        return samples.isEmpty();
    }

    boolean allMatch(Predicate<Sample> test) {
        return samples.stream().allMatch(test);
    }

    int size() {
        return samples.size();
    }

    int parts() {
        return parts;
    }

    long bytes() {
        return bytes;
    }

    Sample oldest() {
        return samples.first();
    }

    Sample newest() {
        return samples.last();
    }

    /** The series' oldest waiting sample, if it comes by the time that one is due and among so many others. */
    @Nullable
    Sample dueFor(Series series, int mostSearched) {
        if (isEmpty() || oldest().time() > series.due()) {
            return null;
        }
        int left = mostSearched;
        for (Sample sample : samples.tailSet(new Sample(series.aligner().newest() + 1, Labels.NONE, 0, false))) {
            if (sample.time() > series.due() || left-- == 0) {
                break;
            }
            if (series.labels().match(sample.labels())) {
                return sample;
            }
        }
        return null;
    }

    /**
     * The sample alone or, for a sum, with the terms that follow it: they are seldom stamped to the same millisecond. A
     * sum ends when it is whole, when a term comes again, or after {@code window}.
     */
    Group group(Sample first, long window, Predicate<Sample> isWhole) {
        if (!first.isTermOfSum()) {
            return new Group(List.of(first), first, first.time());
        }
        List<Sample> members = new ArrayList<>();
        Sample sum = new Sample(first.time(), first.labels(), first.arrival(), first.isPrompt());
        for (Sample next : samples.tailSet(first)) {
            if (next.time() >= first.time() + window) {
                break;
            }
            if (next.labels().equals(first.labels())) {
                if (!Collections.disjoint(sum.parts().keySet(), next.parts().keySet())) {
                    return new Group(members, sum, next.time());
                }
                members.add(next);
                sum.parts().putAll(next.parts());
                sum = new Sample(next.time(), first.labels(), first.arrival(), first.isPrompt(), sum.parts());
                if (isWhole.test(sum)) {
                    return new Group(members, sum, next.time());
                }
            }
        }
        return new Group(members, sum, first.time() + window - 1);
    }

    /** {@code varint n | sample[n]} */
    void write(StateWriter out) {
        out.writeCount(samples.size());
        samples.forEach(sample -> sample.write(out));
    }

    void read(StateReader in) {
        for (int left = in.readCount(); left > 0; left--) {
            Sample sample = Sample.read(in);
            samples.add(sample);
            parts += sample.parts().size();
            weigh(bytesOf(sample));
        }
    }
}
