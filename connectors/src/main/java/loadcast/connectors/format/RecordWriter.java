package loadcast.connectors.format;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.ByteArrayBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.core.Times;
import loadcast.core.deep.Modes;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.score.Errors;
import loadcast.core.series.Forecast;
import loadcast.core.series.Output;
import loadcast.core.series.Score;
import loadcast.core.slot.Slot;

/** Writes each of loadcast's records as one line of JSON, without the line break. Not for several threads. */
public final class RecordWriter {
    private static final List<String> QUANTILE_NAMES =
            Quantile.ALL.stream().map(q -> Float.toString(q.level())).toList();

    private interface Fields {
        void write() throws IOException;
    }

    private final ByteArrayBuilder bytes = new ByteArrayBuilder();
    private final Decimals decimals = new Decimals();
    private final JsonGenerator json;

    public RecordWriter() {
        try {
            json = new JsonFactoryBuilder()
                    .rootValueSeparator("")
                    .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                    .build()
                    .createGenerator(bytes);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
    }

    /** A forecast or a score. */
    public byte[] write(Output output) {
        return object(() -> {
            json.writeStringField("machine", output.machine());
            json.writeStringField("metric", output.metric());
            json.writeStringField("model", output.model());
            json.writeNumberField("time", output.time());
            if (output instanceof Forecast forecast) {
                writeForecast(forecast);
            } else if (output instanceof Score score) {
                writeErrors(score.next());
                json.writeObjectFieldStart("horizon");
                writeErrors(score.horizon());
                json.writeEndObject();
            }
            writeKeptLabels(output.labels());
        });
    }

    public byte[] write(Slot slot, Duration step, Modes modes) {
        return object(() -> {
            json.writeStringField("machine", slot.machine());
            json.writeStringField("metric", slot.metric());
            json.writeNumberField("time", slot.index() * step.toMillis());
            json.writeNumberField("step_seconds", step.toSeconds());
            writeValue("observed", slot.mean());
            writeArray("modes", modes.values());
            writeArray("frequencies", modes.frequencies());
            writeValue("alpha", modes.alpha());
            writeValue("residual", modes.residual());
            writeValue("smoothed", modes.smoothed());
            writeKeptLabels(slot.labels());
        });
    }

    public byte[] write(Reject reject) {
        return object(() -> {
            json.writeStringField("reason", reject.reason().id());
            json.writeStringField("detail", reject.detail());
            json.writeStringField("machine", reject.machine());
            json.writeStringField("topic", reject.topic());
            json.writeNumberField("partition", reject.partition());
            json.writeNumberField("offset", reject.offset());
            json.writeStringField("payload", reject.payload());
        });
    }

    /** The native event for readings that share their machine, time and labels. */
    public byte[] writeEvent(List<Reading> readings) {
        Reading first = readings.get(0);
        return object(() -> {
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
                writeLabels(first.labels());
                json.writeEndObject();
            } else {
                writeLabels(first.labels());
            }
        });
    }

    /** Whether a label would be taken for something else, as Telegraf's tag {@code cpu} for the metric. */
    private static boolean anyClashes(Labels labels, List<Reading> readings) {
        for (int i = 0; i < labels.size(); i++) {
            String name = labels.name(i);
            if (EventDecoder.isReserved(name)
                    || name.equals(Decoding.CPU)
                    || name.equals(Decoding.MEMORY)
                    || readings.stream().anyMatch(reading -> reading.metric().equals(name))) {
                return true;
            }
        }
        return false;
    }

    private void writeForecast(Forecast forecast) throws IOException {
        Prediction prediction = forecast.prediction();
        json.writeNumberField("step_seconds", forecast.stepSeconds());
        json.writeStringField("status", forecast.status().id());
        writeValue("observed", forecast.observed());
        writeArray("forecast", prediction.median());
        json.writeObjectFieldStart("quantiles");
        for (int q = 0; q < Quantile.ALL.size(); q++) {
            writeArray(QUANTILE_NAMES.get(q), prediction.quantile(Quantile.ALL.get(q)));
        }
        json.writeEndObject();
        writeValue("peak", prediction.peak());
    }

    private void writeErrors(Errors errors) throws IOException {
        json.writeNumberField("count", errors.count());
        writeFigure("mae", errors.mae());
        writeFigure("mse", errors.mse());
        writeFigure("rmse", errors.rmse());
        writeFigure("mape", errors.mape());
        writeFigure("r2", errors.r2());
        writeFigure("nrmse", errors.nrmse());
        writeFigure("nmae", errors.nmae());
        writeFigure("skill", errors.skill());
        writeFigure("coverage", errors.coverage());
    }

    private void writeFigure(String name, double value) throws IOException {
        if (Double.isFinite(value)) {
            json.writeNumberField(name, value);
        } else {
            json.writeNullField(name);
        }
    }

    private void writeArray(String name, float[] values) throws IOException {
        startRawField(name);
        decimals.write(values, bytes);
    }

    private void writeValue(String name, float value) throws IOException {
        startRawField(name);
        decimals.write(value, bytes);
    }

    /** Its value then goes straight to the bytes, which Jackson would copy one by one. */
    private void startRawField(String name) throws IOException {
        json.writeFieldName(name);
        json.writeRawValue("");
        json.flush();
    }

    private void writeKeptLabels(Labels labels) throws IOException {
        if (labels.size() > 0) {
            json.writeObjectFieldStart("labels");
            writeLabels(labels);
            json.writeEndObject();
        }
    }

    private void writeLabels(Labels labels) throws IOException {
        for (int i = 0; i < labels.size(); i++) {
            json.writeStringField(labels.name(i), labels.value(i));
        }
    }

    private byte[] object(Fields fields) {
        try {
            bytes.reset();
            json.writeStartObject();
            fields.write();
            json.writeEndObject();
            json.flush();
            return bytes.toByteArray();
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
    }
}
