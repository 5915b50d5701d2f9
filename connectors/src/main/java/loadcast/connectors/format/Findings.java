package loadcast.connectors.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Reading;
import org.jspecify.annotations.Nullable;

/** What decoders have found in the current message. A fault in one item of a batch does not cost the others. */
final class Findings {
    static final int MAX_LABELS = 256;
    /** An agent's percent may overshoot a little, as its counters are read one after another. */
    private static final double OVERSHOOT = 5;

    final List<Reading> readings = new ArrayList<>();

    @Nullable
    BadMessageException firstFault;

    /** Stands in where a message has no time; negative if there is none. */
    long recordTime;

    void clear() {
        readings.clear();
        firstFault = null;
    }

    void add(String machine, String metric, long time, double value, Labels labels, Part part) {
        readings.add(new Reading(machine, metric, time, value, labels, part));
    }

    void addPercent(String machine, String metric, long time, double percent, Labels labels, Part part) {
        if (percent >= -OVERSHOOT && percent <= 100 + OVERSHOOT) {
            add(machine, metric, time, Math.max(0, Math.min(100, percent)), labels, part);
        } else {
            fault(new BadMessageException(
                    Reason.BAD_VALUE,
                    "The message puts " + metric + " at " + percent + "%. Check whether the agent rescales it."));
        }
    }

    void fault(BadMessageException cause) {
        if (firstFault == null) {
            firstFault = cause;
        }
    }

    /** Removes the first of these labels that is there and not empty, and returns its value. */
    static @Nullable String takeFirst(Map<String, String> labels, List<String> names) {
        for (String name : names) {
            String value = labels.remove(name);
            if (value != null && !value.isEmpty()) {
                return value;
            }
        }
        return null;
    }

    static BadMessageException noMachine(List<String> labels, String agentsFix) {
        return new BadMessageException(
                Reason.NO_MACHINE,
                "The message has no " + String.join(" or ", labels) + " to name its machine. " + agentsFix
                        + ", or choose another label with --machine-label.");
    }

    static Labels labels(Map<String, String> labels) throws BadMessageException {
        if (labels.size() > MAX_LABELS) {
            throw new BadMessageException(
                    Reason.TOO_LARGE, "A value has over " + MAX_LABELS + " labels. Leave some out at the agent.");
        }
        return Labels.of(labels);
    }
}
