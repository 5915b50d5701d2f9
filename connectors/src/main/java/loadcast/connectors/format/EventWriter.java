package loadcast.connectors.format;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import loadcast.core.Labels;
import loadcast.core.Metrics;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.core.Times;

/** Writes the native events that {@link EventDecoder} reads. Not for several threads. */
public final class EventWriter {
    private final JsonObjects objects = new JsonObjects();

    /** One event for readings that share their machine, time and labels. */
    public byte[] write(List<Reading> readings) {
        Reading first = readings.get(0);
        return objects.write(json -> {
            json.writeStringField("machine", first.machine());
            // A trace that counts from zero has milliseconds that would be taken for seconds.
            if (Times.fromEpoch(first.time()) == first.time()) {
                json.writeNumberField("time", first.time());
            } else {
                json.writeStringField("time", Instant.ofEpochMilli(first.time()).toString());
            }
            List<Reading> parts = new ArrayList<>();
            for (Reading reading : readings) {
                if (reading.part().equals(Part.WHOLE) && !EventDecoder.isReserved(reading.metric())) {
                    json.writeNumberField(reading.metric(), reading.value());
                } else {
                    parts.add(reading);
                }
            }
            if (!parts.isEmpty()) {
                EventParts.write(json, parts);
            }
            if (anyClashes(first.labels(), readings)) {
                json.writeObjectFieldStart(EventParts.LABELS);
                objects.writeLabels(first.labels());
                json.writeEndObject();
            } else {
                objects.writeLabels(first.labels());
            }
        });
    }

    /** Whether a label would be taken for something else, as Telegraf's tag {@code cpu} for the metric. */
    private static boolean anyClashes(Labels labels, List<Reading> readings) {
        for (int i = 0; i < labels.size(); i++) {
            String name = labels.name(i);
            if (EventDecoder.isReserved(name)
                    || Metrics.isCpuOrMemory(name)
                    || readings.stream().anyMatch(reading -> reading.metric().equals(name))) {
                return true;
            }
        }
        return false;
    }
}
