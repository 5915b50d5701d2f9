package loadcast.replay.trace;

import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Reading;

/** All of a {@link Reading} but its machine, time and value. The store keeps each kind once. */
record Kind(String metric, Labels labels, Part part) {
    static Kind of(Reading reading) {
        return new Kind(reading.metric(), reading.labels(), reading.part());
    }

    Reading reading(String machine, long time, double value) {
        return new Reading(machine, metric, time, value, labels, part);
    }
}
