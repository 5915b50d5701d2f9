package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import loadcast.core.Labels;
import loadcast.core.deep.Modes;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.score.Errors;
import loadcast.core.series.Forecast;
import loadcast.core.series.Output;
import loadcast.core.series.Score;
import loadcast.core.slot.Slot;

/** Writes each of the job's output records as one line of JSON, without the line break. Not for several threads. */
public final class RecordWriter {
    private static final byte[] OBSERVED = field("observed");
    private static final byte[] FORECAST = field("forecast");
    private static final byte[] QUANTILES_AND_P10 =
            ("," + key("quantiles") + "{" + key(Quantile.P10.id())).getBytes(US_ASCII);
    private static final byte[] P90 = field(Quantile.P90.id());
    private static final byte[] P99 = field(Quantile.P99.id());
    private static final byte[] PEAK = field("peak");

    private final JsonObjects objects = new JsonObjects();
    private final Decimals decimals = new Decimals();

    /** A forecast or a score. */
    public byte[] write(Output output) {
        return objects.write(json -> {
            json.writeStringField("machine", output.machine());
            json.writeStringField("metric", output.metric());
            json.writeStringField("model", output.model());
            json.writeNumberField("time", output.time());
            if (output instanceof Forecast forecast) {
                writeForecast(json, forecast);
            } else if (output instanceof Score score) {
                writeErrors(json, score.next());
                json.writeObjectFieldStart("horizon");
                writeErrors(json, score.horizon());
                json.writeEndObject();
            }
            writeKeptLabels(json, output.labels());
        });
    }

    public byte[] write(Slot slot, Duration step, Modes modes) {
        return objects.write(json -> {
            json.writeStringField("machine", slot.machine());
            json.writeStringField("metric", slot.metric());
            json.writeNumberField("time", slot.index() * step.toMillis());
            json.writeNumberField("step_seconds", step.toSeconds());
            OutputStream raw = objects.raw();
            writeValue(OBSERVED, slot.mean(), raw);
            writeArray(field("modes"), modes.values(), raw);
            writeArray(field("frequencies"), modes.frequencies(), raw);
            writeValue(field("alpha"), modes.alpha(), raw);
            writeValue(field("residual"), modes.residual(), raw);
            writeValue(field("smoothed"), modes.smoothed(), raw);
            writeKeptLabels(json, slot.labels());
        });
    }

    public byte[] write(Reject reject) {
        return objects.write(json -> {
            json.writeStringField("reason", reject.reason().id());
            json.writeStringField("detail", reject.detail());
            json.writeStringField("machine", reject.machine());
            json.writeStringField("topic", reject.topic());
            json.writeNumberField("partition", reject.partition());
            json.writeNumberField("offset", reject.offset());
            json.writeStringField("payload", reject.payload());
        });
    }

    private void writeForecast(JsonGenerator json, Forecast forecast) throws IOException {
        Prediction prediction = forecast.prediction();
        json.writeNumberField("step_seconds", forecast.stepSeconds());
        json.writeStringField("status", forecast.status().id());
        OutputStream raw = objects.raw();
        writeValue(OBSERVED, forecast.observed(), raw);
        writeArray(FORECAST, prediction.median(), raw);
        writeArray(QUANTILES_AND_P10, prediction.quantile(Quantile.P10), raw);
        writeArray(P90, prediction.quantile(Quantile.P90), raw);
        writeArray(P99, prediction.quantile(Quantile.P99), raw);
        raw.write('}');
        writeValue(PEAK, prediction.peak(), raw);
    }

    private static void writeErrors(JsonGenerator json, Errors errors) throws IOException {
        json.writeNumberField("count", errors.count());
        writeFigure(json, "mae", errors.mae());
        writeFigure(json, "mse", errors.mse());
        writeFigure(json, "rmse", errors.rmse());
        writeFigure(json, "mape", errors.mape());
        writeFigure(json, "r2", errors.r2());
        writeFigure(json, "nrmse", errors.nrmse());
        writeFigure(json, "nmae", errors.nmae());
        writeFigure(json, "skill", errors.skill());
        writeFigure(json, "coverage", errors.coverage());
    }

    private static void writeFigure(JsonGenerator json, String name, double value) throws IOException {
        if (Double.isFinite(value)) {
            json.writeNumberField(name, value);
        } else {
            json.writeNullField(name);
        }
    }

    private void writeArray(byte[] field, float[] values, OutputStream raw) throws IOException {
        raw.write(field);
        decimals.write(values, raw);
    }

    private void writeValue(byte[] field, float value, OutputStream raw) throws IOException {
        raw.write(field);
        decimals.write(value, raw);
    }

    private static byte[] field(String name) {
        return ("," + key(name)).getBytes(US_ASCII);
    }

    private static String key(String name) {
        return '"' + name + "\":";
    }

    private void writeKeptLabels(JsonGenerator json, Labels labels) throws IOException {
        if (labels.size() > 0) {
            json.writeObjectFieldStart("labels");
            objects.writeLabels(labels);
            json.writeEndObject();
        }
    }
}
