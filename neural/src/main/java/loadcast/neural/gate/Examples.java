package loadcast.neural.gate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import loadcast.core.Settings;
import loadcast.core.model.History;
import loadcast.core.model.Prediction;
import loadcast.core.model.auto.Panel;
import loadcast.core.model.auto.Table;

/**
 * Draws examples from one series, by running the production {@link Panel} over it. Each loss is divided by the mix's
 * own on that series, so that a gain of one percent counts the same on every series.
 */
public final class Examples {
    static final int LEADS = 4;
    static final int LANES = LEADS + 1;

    private static final int YOUNG_SLOTS = 100;

    private final float[] values;
    private final int horizon;
    private final Random random;
    private final float[] truth;
    private final float[] peakMisses;
    private int peaks;
    private double mixError;
    private double spread;
    private long errors;

    private Examples(float[] values, int horizon, Random random) {
        this.values = values;
        this.horizon = horizon;
        this.random = random;
        truth = new float[Table.peakLane(horizon) + 1];
        peakMisses = new float[values.length];
    }

    /** About {@code rate} examples for each slot of {@code values}, in which NaN is a gap. */
    public static List<Example> draw(Settings settings, float[] values, double rate, Random random) {
        return new Examples(values, settings.horizon(), random).draw(settings, rate);
    }

    private List<Example> draw(Settings settings, double rate) {
        History history = new History();
        history.startArchive(settings.step());
        Panel panel = new Panel(settings, 0);
        List<Example> examples = new ArrayList<>();
        for (int t = 0; t + horizon < values.length; t++) {
            if (Float.isNaN(values[t])) {
                continue;
            }
            history.add(t, values[t]);
            panel.learn(history);
            Table table = panel.forecast(history);
            int[] lanes = pickLanes();
            // Most of the loss that can be avoided lies where the experts disagree, so those origins are drawn more.
            double interest = 0.4 + Math.min(20, 0.6 * observe(t, table, lanes));
            double youth = 1 + 3.0 * YOUNG_SLOTS / (YOUNG_SLOTS + 3 * t);
            double chance = Math.min(1, rate * interest * youth);
            if (random.nextDouble() < chance) {
                examples.add(Example.of(panel.describe(history), lanes, truth, (float) (rate * youth / chance)));
            }
        }
        return weighed(examples);
    }

    private int[] pickLanes() {
        int[] lanes = new int[LANES];
        for (int k = 0; k < LEADS; k++) {
            lanes[k] = 1 + (int) ((k + random.nextDouble()) * horizon / LEADS);
        }
        lanes[0] = horizon > 24 ? 1 + random.nextInt(lanes[0]) : lanes[0];
        lanes[LEADS] = truth.length - 1;
        return lanes;
    }

    /** Notes the truth and the mix's errors. Returns how much the experts disagree, against their mean so far. */
    private double observe(int t, Table table, int[] lanes) {
        float peak = Float.NaN;
        for (int lead = 1; lead <= horizon; lead++) {
            truth[lead] = values[t + lead];
            peak = Float.isNaN(peak) || truth[lead] > peak ? truth[lead] : peak;
        }
        truth[lanes[LEADS]] = peak;
        if (!Float.isNaN(peak)) {
            peakMisses[peaks++] = peak - table.mix(lanes[LEADS]);
        }
        for (int k = 0; k < LEADS; k++) {
            if (!Float.isNaN(truth[lanes[k]])) {
                mixError += Math.abs(truth[lanes[k]] - table.mix(lanes[k]));
                errors++;
            }
        }
        double apart = 0;
        for (int expert = 0; expert < Table.EXPERTS; expert++) {
            apart += Math.abs(table.value(expert, lanes[LEADS]) - table.mix(lanes[LEADS]));
        }
        spread += apart;
        return spread > 0 ? apart * (peaks + 1) / spread : 0;
    }

    private List<Example> weighed(List<Example> examples) {
        double lastValueError = 0;
        for (int t = 1; t < values.length; t++) {
            float change = Math.abs(values[t] - values[t - 1]);
            lastValueError += Float.isNaN(change) ? 0 : change / values.length;
        }
        // A series that the mix has all but solved must not outweigh the rest.
        double least = 0.1 * lastValueError;
        if (errors == 0 || mixError == 0) {
            return List.of();
        }
        double leadLoss = mixError / errors + least;
        double peakLoss = peakLoss() + 0.05 * leadLoss;
        for (Example example : examples) {
            for (int k = 0; k < LANES; k++) {
                example.weights()[k] /= (float) (k < LEADS ? leadLoss : peakLoss);
            }
        }
        return examples;
    }

    /** The pinball loss of the mix's peak with the best constant margin. */
    private double peakLoss() {
        Arrays.sort(peakMisses, 0, peaks);
        float margin = peakMisses[(int) (Prediction.PEAK_LEVEL * peaks)];
        double loss = 0;
        for (int i = 0; i < peaks; i++) {
            float miss = peakMisses[i] - margin;
            loss += miss * (miss > 0 ? Prediction.PEAK_LEVEL : Prediction.PEAK_LEVEL - 1);
        }
        return loss / peaks;
    }
}
