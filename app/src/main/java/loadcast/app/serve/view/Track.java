package loadcast.app.serve.view;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import loadcast.core.Grouping;
import loadcast.core.Labels;
import loadcast.core.Metrics;
import loadcast.core.model.ModelKind;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import loadcast.core.series.Status;
import org.jspecify.annotations.Nullable;

/**
 * One model of one series: its newest forecast and score, and its recent past. A forecast is copied over the one before.
 * Kept as it came, each would outlive a collection, and a large fleet's would make every pause a long one.
 */
public final class Track {
    /** The arrays of {@link Past}. */
    private static final int COLUMNS = 4;
    /** The objects around its numbers and texts, with a score. */
    private static final int FIXED_BYTES = 900;

    /** In characters. */
    private static final int LABEL_OVERHEAD = 48;

    private static final Prediction NO_PREDICTION = new Prediction(0);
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

    // A pass over the whole fleet reads these without the lock.
    private volatile long time = Long.MIN_VALUE;
    private volatile int stepSeconds;
    private volatile Status status = Status.OK;
    private volatile float observed;
    private volatile float peak;
    private volatile Labels labels = Labels.NONE;
    private volatile @Nullable Score score;
    private volatile long heard;
    private volatile boolean withinPercent;
    private volatile boolean group;

    private Prediction prediction = NO_PREDICTION;
    private @Nullable SlotRing past;

    Track(String machine, String metric, String model) {
        this.machine = machine;
        // The whole fleet shares a few of these.
        this.metric = metric.intern();
        this.model = model.intern();
        withinPercent = Metrics.isCpuOrMemory(metric);
    }

    /** The registry's order, in which {@code auto} is first, and then models that it does not know. */
    static int rankOf(String model) {
        int rank = MODELS.indexOf(model);
        return rank < 0 ? MODELS.size() : rank;
    }

    /** Keeps the forecast of the greatest time. An older one only fills in the past. */
    synchronized void add(Forecast given, long writtenAt, int history) {
        Prediction next = given.prediction();
        int horizon = next.median().length;
        boolean isNewer = given.time() > time;
        boolean sameShape = stepSeconds == given.stepSeconds() && horizon() == horizon;
        if (!isNewer && !sameShape) {
            return;
        }
        long slot = given.time() / (given.stepSeconds() * 1_000L);
        if (past == null || !sameShape) {
            past = new SlotRing(history, COLUMNS, slot);
            prediction = new Prediction(horizon);
        }
        float[] median = next.median();
        past.put(slot, given.observed(), median[0], median[horizon - 1], next.quantile(Quantile.P90)[horizon - 1]);
        if (given.observed() > HIGHEST_PERCENT) {
            withinPercent = false;
        }
        if (isNewer) {
            copy(next, prediction);
            // To store a reference, even the same again, has the collector scan the track.
            if (!labels.equals(given.labels())) {
                labels = given.labels();
                group = machine.indexOf('=') > 0 && Grouping.labelOf(machine).equals(labels);
            }
            if (status != given.status()) {
                status = given.status();
            }
            heard = Math.max(heard, writtenAt);
            stepSeconds = given.stepSeconds();
            observed = given.observed();
            peak = next.peak();
            time = given.time();
        }
    }

    private static Prediction copy(Prediction from, Prediction to) {
        int horizon = from.median().length;
        System.arraycopy(from.median(), 0, to.median(), 0, horizon);
        for (Quantile quantile : Quantile.ALL) {
            System.arraycopy(from.quantile(quantile), 0, to.quantile(quantile), 0, horizon);
        }
        to.setPeak(from.peak());
        return to;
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
        long characters = (long) machine.length() + metric.length() + model.length();
        Labels held = labels;
        for (int i = 0; i < held.size(); i++) {
            characters += LABEL_OVERHEAD + held.name(i).length() + held.value(i).length();
        }
        return FIXED_BYTES + characters * Character.BYTES + ((long) history + horizon()) * COLUMNS * Float.BYTES;
    }

    /** Up to this many slots. */
    public synchronized Past past(int steps) {
        SlotRing ring = Objects.requireNonNull(past);
        return new Past(
                forecast(), ring.column(0, steps), ring.column(1, steps), ring.column(2, steps), ring.column(3, steps));
    }

    /** A score may come first. A {@link Series} holds only tracks that have a forecast. */
    boolean hasForecast() {
        return time != Long.MIN_VALUE;
    }

    /** A copy, all of one record. */
    public synchronized Forecast forecast() {
        Prediction copy = copy(prediction, new Prediction(horizon()));
        return new Forecast(machine, metric, model, time, stepSeconds, status, observed, copy, labels);
    }

    /** The least of all, without a forecast. */
    public long time() {
        return time;
    }

    int stepSeconds() {
        return stepSeconds;
    }

    public synchronized int horizon() {
        return prediction.median().length;
    }

    public Status status() {
        return status;
    }

    float observed() {
        return observed;
    }

    public float peak() {
        return peak;
    }

    public Labels labels() {
        return labels;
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
        return withinPercent && !group;
    }

    /** A machine's name may have an equals sign too, but a group's records have its name as their one label. */
    public boolean isGroup() {
        return group;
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

    /** By metric, and then with the preferred model first. */
    int compareTo(String otherMetric, String otherModel) {
        int byMetric = metric.compareTo(otherMetric);
        if (byMetric != 0 || model.equals(otherModel)) {
            return byMetric;
        }
        int byRank = Integer.compare(rankOf(model), rankOf(otherModel));
        return byRank != 0 ? byRank : model.compareTo(otherModel);
    }
}
