package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.connectors.format.RecordFields.require;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import loadcast.connectors.format.RecordFields.UnfitException;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.deep.Modes;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.score.Errors;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import loadcast.core.series.Status;
import org.jspecify.annotations.Nullable;

/** Reads back what {@link RecordWriter} writes. Anything else, whatever its bytes, gives an empty result. */
public final class RecordReader {
    private static final int LARGEST_RECORD = 256 * 1024;
    private static final int DEEPEST_NESTING = 8;
    private static final int LONGEST_ARRAY = 288;
    private static final int MOST_MODES = 32;
    /** Past this, a double no longer holds every whole number. */
    private static final long LARGEST_WHOLE = 1L << 53;

    private static final Map<String, Status> STATUSES =
            Arrays.stream(Status.values()).collect(Collectors.toMap(Status::id, status -> status));
    private static final Map<String, Reason> REASONS =
            Arrays.stream(Reason.values()).collect(Collectors.toMap(Reason::id, reason -> reason));
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DEEPEST_NESTING)
                    .build())
            .build();

    private RecordReader() {}

    public static Optional<Forecast> forecast(byte @Nullable [] record) {
        return read(
                record,
                fields -> new Forecast(
                        name(fields, "machine"),
                        name(fields, "metric"),
                        name(fields, "model"),
                        time(fields),
                        step(fields),
                        known(STATUSES, fields.text("status")),
                        fields.value("observed"),
                        prediction(fields),
                        labels(fields)));
    }

    public static Optional<Score> score(byte @Nullable [] record) {
        return read(
                record,
                fields -> new Score(
                        name(fields, "machine"),
                        name(fields, "metric"),
                        name(fields, "model"),
                        time(fields),
                        errors(fields),
                        errors(fields.object("horizon")),
                        labels(fields)));
    }

    public static Optional<SlotModes> modes(byte @Nullable [] record) {
        return read(record, fields -> {
            float[] values = fields.array("modes");
            float[] frequencies = fields.array("frequencies");
            require(values.length <= MOST_MODES && frequencies.length == values.length);
            Modes modes = new Modes(
                    values, frequencies, fields.value("alpha"), fields.value("residual"), fields.value("smoothed"));
            return new SlotModes(name(fields, "machine"), name(fields, "metric"), time(fields), step(fields), modes);
        });
    }

    public static Optional<Reject> reject(byte @Nullable [] record) {
        return read(
                record,
                fields -> new Reject(
                        known(REASONS, fields.text("reason")),
                        fields.has("detail") ? fields.text("detail") : "",
                        fields.has("machine") ? fields.text("machine") : null,
                        fields.text("topic"),
                        (int) fields.whole("partition", -1, Integer.MAX_VALUE),
                        fields.whole("offset", -1, LARGEST_WHOLE),
                        fields.text("payload")));
    }

    private static <T> Optional<T> read(byte @Nullable [] record, Function<RecordFields, T> build) {
        if (record == null || record.length > LARGEST_RECORD) {
            return Optional.empty();
        }
        try (JsonParser json = JSON.createParser(record)) {
            json.nextToken();
            return Optional.of(build.apply(new RecordFields(json)));
        } catch (IOException | UnfitException foreign) {
            return Optional.empty();
        }
    }

    private static Prediction prediction(RecordFields fields) {
        float[] median = fields.array("forecast");
        require(median.length >= 1 && median.length <= LONGEST_ARRAY);
        Prediction prediction = new Prediction(median.length);
        System.arraycopy(median, 0, prediction.median(), 0, median.length);
        RecordFields quantiles = fields.object("quantiles");
        for (int q = 0; q < Quantile.ALL.size(); q++) {
            float[] bounds = quantiles.array(Quantile.ALL.get(q).id());
            require(bounds.length == median.length);
            System.arraycopy(bounds, 0, prediction.quantile(Quantile.ALL.get(q)), 0, bounds.length);
        }
        prediction.setPeak(fields.value("peak"));
        return prediction;
    }

    private static Errors errors(RecordFields fields) {
        return new Errors(
                fields.whole("count", 0, LARGEST_WHOLE),
                fields.figure("mae"),
                fields.figure("mse"),
                fields.figure("mape"),
                fields.figure("r2"),
                fields.figure("nrmse"),
                fields.figure("nmae"),
                fields.figure("skill"),
                fields.figure("coverage"));
    }

    private static Labels labels(RecordFields fields) {
        if (!fields.has("labels")) {
            return Labels.NONE;
        }
        RecordFields given = fields.object("labels");
        Map<String, String> labels = new HashMap<>();
        given.keys().forEach(name -> labels.put(name, given.text(name)));
        return Labels.of(labels);
    }

    /** Half a surrogate pair would become a question mark in UTF-8, and two names could then be one. */
    private static String name(RecordFields fields, String key) {
        String name = fields.text(key);
        require(!name.isBlank() && name.equals(new String(name.getBytes(UTF_8), UTF_8)));
        return name;
    }

    private static long time(RecordFields fields) {
        return fields.whole("time", 0, LARGEST_WHOLE);
    }

    private static int step(RecordFields fields) {
        return (int) fields.whole("step_seconds", 1, Settings.LONGEST_STEP.toSeconds());
    }

    private static <T> T known(Map<String, T> choices, String id) {
        T choice = choices.get(id);
        if (choice == null) {
            throw new UnfitException();
        }
        return choice;
    }
}
