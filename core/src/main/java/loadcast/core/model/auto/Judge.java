package loadcast.core.model.auto;

import static loadcast.core.model.Averages.TINY;
import static loadcast.core.model.Averages.moved;
import static loadcast.core.model.Averages.warmedRate;
import static loadcast.core.model.auto.Standings.FAST_LOSSES;
import static loadcast.core.model.auto.Standings.REGRETS;
import static loadcast.core.model.auto.Standings.SLOW_LOSSES;
import static loadcast.core.model.auto.Table.EXPERTS;

import java.util.Arrays;
import loadcast.core.model.History;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * Judges the experts at one lead. It notes what they said, and when the truth comes it updates their losses and
 * regrets. A regret sums how much more weight on the expert would have cut the mix's absolute error, as in
 * exponentiated gradient.
 */
final class Judge {
    private static final int MOST_NOTES = 8;
    private static final long NO_NOTE = Long.MIN_VALUE;
    private static final float RATE = 0.04f;
    private static final float[] ERROR_RATES = {0.2f, 0.02f, 0.002f};

    private final int lead;
    private final float rate;
    private final int stride;
    private final long[] targets;
    // Of each note: the mix's forecast, the scale, and each expert's offset in that unit, as half a float.
    private final float[] mixes;
    private final float[] scales;
    private final short[] offsets;
    private final float[] standings = new float[3 * Standings.ROW];
    /** For each rate, the mix's mean shortfall, its mean excess and its root mean square shortfall. */
    private final float[] errors = new float[3 * ERROR_RATES.length];

    // The mix's own.
    private float slowLoss;
    private float fastLoss;
    private float lastError;
    private long verdicts;

    Judge(int lead) {
        this.lead = lead;
        // Forecasts that overlap share their errors, so each tells less.
        rate = RATE * (float) StrictMath.pow(Math.min(lead, MOST_NOTES), -0.3);
        stride = (lead + MOST_NOTES - 1) / MOST_NOTES;
        targets = new long[(lead + stride - 1) / stride];
        mixes = new float[targets.length];
        scales = new float[targets.length];
        offsets = new short[(targets.length - 1) * EXPERTS + Standings.ROW];
        Arrays.fill(targets, NO_NOTE);
    }

    float loss() {
        return slowLoss;
    }

    void learn(History history, float value) {
        for (int entry = 0; entry < targets.length; entry++) {
            if (targets[entry] != NO_NOTE && targets[entry] <= history.slot()) {
                // A sparse series may never be seen at this very lead, so its next sample has to do.
                if (targets[entry] == history.slot() || history.isSparse()) {
                    judge(entry, value);
                }
                targets[entry] = NO_NOTE;
            }
        }
    }

    private void judge(int entry, float value) {
        verdicts++;
        lastError = value - mixes[entry];
        float slowRate = warmedRate(0.003f * stride, verdicts);
        float fastRate = warmedRate(0.05f, verdicts);
        slowLoss = moved(slowLoss, Math.abs(lastError), slowRate);
        fastLoss = moved(fastLoss, Math.abs(lastError), fastRate);
        trackErrors();
        // A soft sign: where the mix is all but exact, rounding must not decide the direction.
        float sign = lastError / (Math.abs(lastError) + 0.05f * fastLoss + TINY);
        float pace = rate * (float) Math.sqrt(1000 * warmedRate(0.001f, verdicts + 10));
        float least = 0.1f * slowLoss + TINY;
        Standings.FASTEST.update(
                standings,
                offsets,
                entry * EXPERTS,
                new Standings.Verdict(scales[entry], lastError, sign, slowRate, fastRate, pace, least));
    }

    /** Writes the log of each expert's weight, but for a constant. */
    void weigh(float scale, float[] out, int at) {
        float slowUnit = 10 / (slowLoss + scale / 64);
        float fastUnit = 10 / (fastLoss + scale / 64);
        Standings.FASTEST.weigh(standings, slowUnit, fastUnit, out, at);
    }

    private void trackErrors() {
        float shortfall = lastError > 0 ? lastError : 0;
        for (int i = 0; i < ERROR_RATES.length; i++) {
            float rate = warmedRate(ERROR_RATES[i], verdicts);
            errors[3 * i] = moved(errors[3 * i], shortfall, rate);
            errors[3 * i + 1] = moved(errors[3 * i + 1], shortfall - lastError, rate);
            double root = errors[3 * i + 2];
            root = Math.sqrt((1 - rate) * root * root + (double) rate * shortfall * shortfall);
            errors[3 * i + 2] = root < TINY ? 0 : (float) root;
        }
    }

    void note(long slot, Table table) {
        int free = -1;
        for (int entry = 0; entry < targets.length; entry++) {
            if (targets[entry] == NO_NOTE) {
                free = entry;
            } else if (targets[entry] > slot + lead - stride) {
                return;
            }
        }
        targets[free] = slot + lead;
        scales[free] = table.scale;
        float perScale = 1 / table.scale;
        for (int j = 0; j < EXPERTS; j++) {
            int bits = Float.floatToRawIntBits((table.value(j, lead) - table.mix(lead)) * perScale);
            offsets[free * EXPERTS + j] = (short) ((bits + 0x8000) >> Short.SIZE);
        }
        mixes[free] = table.mix(lead);
    }

    void describe(Table table) {
        table.tellExperts(standings, REGRETS, 0, 1);
        table.tellExperts(standings, SLOW_LOSSES, -slowLoss, 16 / (slowLoss + table.scale / 64));
        table.tellExperts(standings, FAST_LOSSES, -fastLoss, 8 / (fastLoss + table.scale / 64));
        for (float error : errors) {
            table.tellSize(4 * error);
        }
        table.tellSize(lastError);
    }

    /** {@code varint[] targets | i16[] offsets | f32[] mixes, scales, standings, errors | f32 slowLoss, fastLoss, lastError | varint verdicts} */
    void write(StateWriter out) {
        for (long target : targets) {
            out.writeLong(target);
        }
        out.writeShorts(offsets, targets.length * EXPERTS);
        out.writeFloats(mixes);
        out.writeFloats(scales);
        for (int row = 0; row < standings.length; row += Standings.ROW) {
            out.writeFloats(standings, row, EXPERTS);
        }
        out.writeFloats(errors);
        out.writeFloat(slowLoss);
        out.writeFloat(fastLoss);
        out.writeFloat(lastError);
        out.writeLong(verdicts);
    }

    void read(StateReader in) {
        Arrays.setAll(targets, entry -> in.readLong());
        in.readShorts(offsets, targets.length * EXPERTS);
        in.readFloats(mixes);
        in.readFloats(scales);
        for (int row = 0; row < standings.length; row += Standings.ROW) {
            in.readFloats(standings, row, EXPERTS);
        }
        in.readFloats(errors);
        slowLoss = in.readFloat();
        fastLoss = in.readFloat();
        lastError = in.readFloat();
        verdicts = in.readLong();
    }
}
