package loadcast.core.group;

import java.util.Collection;
import java.util.Set;
import java.util.TreeSet;
import loadcast.core.Grouping;
import loadcast.core.Labels;

/** The labels of {@code --group-by} that no sample has had so far. */
public final class MissingLabels {
    private final Set<String> missing;

    public MissingLabels(Grouping grouping) {
        missing = new TreeSet<>(grouping.labels());
    }

    /** A live view. */
    public Collection<String> names() {
        return missing;
    }

    /** Returns whether a missing label was among these. */
    public boolean see(Labels labels) {
        boolean found = false;
        for (int i = 0; !missing.isEmpty() && i < labels.size(); i++) {
            found |= !labels.value(i).isEmpty() && missing.remove(labels.name(i));
        }
        return found;
    }

    /** @param example the labels of some sample */
    public static String warning(String label, Labels example) {
        String others = String.join(", ", example.toMap().keySet());
        return "No machine has the label '" + label + "', so --group-by makes no group of it. "
                + (others.isEmpty() ? "The first sample has no labels." : "The first sample has: " + others + ".");
    }
}
