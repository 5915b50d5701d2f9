package loadcast.core.slot;

import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import loadcast.core.Labels;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The labels that a series has now, and what their changes have shown. */
final class SeriesLabels {
    private static final int CHANGES_WHEN_PASSING = 3;
    private static final int NAME_OVERHEAD = 64;

    private final Set<String> keep;
    /** Names of labels that change with every sample, such as an event's id, and so say nothing about its series. */
    private final NavigableSet<String> passing = new TreeSet<>();

    private Labels current = Labels.NONE;
    private Labels kept = Labels.NONE;
    private Labels previous;
    private long since = Long.MIN_VALUE;
    private int changesInARow;

    SeriesLabels(Set<String> keep, Labels first) {
        this.keep = keep;
        previous = first;
        refresh(first);
    }

    Labels current() {
        return current;
    }

    /** Those that go into records. */
    Labels kept() {
        return kept;
    }

    /** The time of the first sample that had them. */
    long since() {
        return since;
    }

    boolean match(Labels labels) {
        return labels.equals(current) || (!passing.isEmpty() && lasting(labels).equals(lasting(current)));
    }

    boolean werePrevious(Labels labels) {
        return lasting(labels).equals(lasting(previous));
    }

    Set<String> differencesFrom(Labels labels) {
        Map<String, String> ours = lasting(current).toMap();
        Map<String, String> theirs = lasting(labels).toMap();
        return Stream.concat(ours.keySet().stream(), theirs.keySet().stream())
                .filter(name -> !Objects.equals(ours.get(name), theirs.get(name)))
                .collect(Collectors.toSet());
    }

    /** Takes the labels if they {@link #match}, and returns whether so. The usual ones cost one comparison. */
    boolean adopt(Labels labels) {
        if (labels.equals(current)) {
            return true;
        }
        boolean isMatch = match(labels);
        if (isMatch) {
            refresh(labels);
        }
        return isMatch;
    }

    /** Takes labels that {@link #match}. */
    void refresh(Labels labels) {
        if (!labels.equals(current)) {
            current = labels;
            kept = labels.only(keep::contains);
        }
    }

    /** @param newest the time of the last sample under the old labels */
    void replace(Labels labels, long time, long newest) {
        changesInARow = since == newest && !werePrevious(labels) ? changesInARow + 1 : 1;
        if (changesInARow >= CHANGES_WHEN_PASSING) {
            if (areTooMany(passing)) {
                passing.clear();
            }
            passing.addAll(differencesFrom(labels));
        }
        previous = current;
        since = time;
        refresh(labels);
    }

    /** Whether these are more names than one sample can have, as only a sender that makes them up would reach. */
    static boolean areTooMany(Set<String> names) {
        return names.stream().mapToInt(name -> name.length() + NAME_OVERHEAD).sum() > 2 * Labels.MAX_CHARACTERS;
    }

    private Labels lasting(Labels labels) {
        return labels.only(name -> !passing.contains(name));
    }

    /** {@code labels current, previous | varint since, changesInARow, n | string[n] passing} */
    void write(StateWriter out) {
        current.write(out);
        previous.write(out);
        out.writeLong(since);
        out.writeInt(changesInARow);
        out.writeCount(passing.size());
        passing.forEach(out::writeString);
    }

    void read(StateReader in) {
        refresh(Labels.read(in));
        previous = Labels.read(in);
        since = in.readLong();
        changesInARow = in.readInt();
        for (int left = in.readCount(); left > 0; left--) {
            passing.add(in.readString());
        }
    }
}
