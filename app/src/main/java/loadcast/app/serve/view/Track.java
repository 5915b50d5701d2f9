package loadcast.app.serve.view;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import loadcast.core.Labels;
import loadcast.core.model.ModelKind;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import org.jspecify.annotations.Nullable;

/** One model of one series: its newest forecast and score, which are read without a lock, and its recent past. */
public final class Track {
    /** The arrays of {@link Past}. */
    private static final int COLUMNS = 4;
    /** The objects around its numbers and texts, with a score. */
    private static final int FIXED_BYTES = 900;

    /** In characters. */
    private static final int LABEL_OVERHEAD = 48;

    private static final List<String> MODELS =
            Stream.of(ModelKind.values()).map(ModelKind::id).toList();
    /** A hypervisor may report a busy machine at well over 100%. Past this, the unit is another. */
    private static final float HIGHEST_PERCENT = 150;

    /**
     * Slots up to the forecast's own, and what was forecast at each: the median for the next step, and the median and
     * 0.9 bound for the horizon's last.
     */
    public record Past(Forecast forecast, float[] observed, float[] next, float[] last, float[] lastBound) {}

    private final String machine;
    private final String metric;
    private final String model;
    private final int rank;

    private volatile @Nullable Forecast forecast;
    private volatile @Nullable Score score;
    private volatile long heard;
    private volatile boolean percent;
    private @Nullable SlotRing past;

    Track(String machine, String metric, String model) {
        this.machine = machine;
        this.metric = metric;
        this.model = model;
        rank = rankOf(model);
        percent = (metric.equals("cpu") || metric.equals("memory")) && !isGroup();
    }

    /** The registry's order, in which {@code auto} is first, and then models that it does not know. */
    static int rankOf(String model) {
        int rank = MODELS.indexOf(model);
        return rank < 0 ? MODELS.size() : rank;
    }

    /** Keeps the forecast of the greatest time. An older one only fills in the past. */
    synchronized void add(Forecast given, long writtenAt, int history) {
        Forecast held = forecast;
        boolean isNewer = held == null || given.time() > held.time();
        boolean sameShape = held != null
                && held.stepSeconds() == given.stepSeconds()
                && held.prediction().median().length == given.prediction().median().length;
        if (!isNewer && !sameShape) {
            return;
        }
        long slot = given.time() / (given.stepSeconds() * 1_000L);
        if (past == null || !sameShape) {
            past = new SlotRing(history, COLUMNS, slot);
        }
        Prediction prediction = given.prediction();
        float[] median = prediction.median();
        int last = median.length - 1;
        past.put(slot, given.observed(), median[0], median[last], prediction.quantile(Quantile.P90)[last]);
        if (given.observed() > HIGHEST_PERCENT) {
            percent = false;
        }
        if (isNewer) {
            heard = Math.max(heard, writtenAt);
            // With the names that it has already, a track holds no second copy of them.
            Labels labels = held != null && held.labels().equals(given.labels()) ? held.labels() : given.labels();
            forecast = new Forecast(
                    machine,
                    metric,
                    model,
                    given.time(),
                    given.stepSeconds(),
                    given.status(),
                    given.observed(),
                    prediction,
                    labels);
        }
    }

    synchronized void add(Score given, long writtenAt) {
        Score held = score;
        if (held == null || given.time() > held.time()) {
            heard = Math.max(heard, writtenAt);
            score = new Score(machine, metric, model, given.time(), given.next(), given.horizon(), Labels.NONE);
        }
    }

    /** About how much of the heap it takes. */
    long bytes(int history) {
        Forecast held = forecast;
        long characters = (long) machine.length() + metric.length() + model.length();
        int horizon = held == null ? 0 : held.prediction().median().length;
        for (int i = 0; held != null && i < held.labels().size(); i++) {
            characters += LABEL_OVERHEAD
                    + held.labels().name(i).length()
                    + held.labels().value(i).length();
        }
        return FIXED_BYTES + characters * Character.BYTES + ((long) history + horizon) * COLUMNS * Float.BYTES;
    }

    /** Up to this many slots. */
    public synchronized Past past(int steps) {
        SlotRing ring = Objects.requireNonNull(past);
        return new Past(
                forecast(), ring.column(0, steps), ring.column(1, steps), ring.column(2, steps), ring.column(3, steps));
    }

    /** A score may come first. A {@link Series} holds only tracks that have a forecast. */
    boolean hasForecast() {
        return forecast != null;
    }

    public Forecast forecast() {
        return Objects.requireNonNull(forecast);
    }

    public @Nullable Score score() {
        return score;
    }

    /** When its newest record was written, by the wall clock. */
    long heard() {
        return heard;
    }

    /** Whether its values are percent of a capacity. A group's are sums, and never are. */
    public boolean isPercent() {
        return percent;
    }

    public boolean isGroup() {
        return machine.indexOf('=') > 0;
    }

    public String machine() {
        return machine;
    }

    public String metric() {
        return metric;
    }

    public String model() {
        return model;
    }

    int rank() {
        return rank;
    }
}
