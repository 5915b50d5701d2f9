package loadcast.core.series;

import loadcast.core.model.Averages;
import loadcast.core.model.History;
import loadcast.core.model.Leads;
import loadcast.core.model.Ledger;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * Gives a point model its quantiles and peak. Each bound lies a multiple of the series' recent movement away from the
 * median. The multiple grows at each miss and shrinks at each hit, by amounts that balance at the bound's level, so
 * coverage comes right whatever shape the errors have.
 */
final class Calibrator {
    private static final float FAST_RATE = 0.1f;
    private static final float SLOW_RATE = 0.01f;
    // Before a series has moved, the only hint of its scale is its size.
    private static final float FIRST_MOVEMENT = 0.05f;
    private static final Tail[] TAILS =
            Quantile.ALL.stream().map(q -> Tail.beyond(q.level())).toArray(Tail[]::new);
    private static final Tail PEAK = Tail.beyond(Prediction.PEAK_LEVEL);

    private final Leads leads;
    /** For each quantile in turn, one for each tracked lead. */
    private final float[] multiples;

    private float peakMultiple;
    private float fastMovement;
    private float slowMovement;
    private long slots;

    Calibrator(Leads leads) {
        this.leads = leads;
        multiples = new float[TAILS.length * leads.count()];
        for (int at = 0; at < multiples.length; at++) {
            multiples[at] = firstMultiple(TAILS[at / leads.count()].share(), leads.steps(at % leads.count()));
        }
        peakMultiple = firstMultiple(PEAK.share() / 2, leads.horizon());
    }

    /** The unit of the multiples. */
    float scale() {
        return (fastMovement + slowMovement) / 2;
    }

    void learn(History history, Ledger ledger) {
        float actual = history.newest();
        for (int k = 0; k < leads.count(); k++) {
            int entry = k == 0 ? ledger.previous() : ledger.due(k);
            if (entry == Ledger.NO_ENTRY || ledger.scale(entry) == 0) {
                continue;
            }
            float error = (actual - ledger.median(entry, k)) / ledger.scale(entry);
            for (int q = 0, at = k; q < TAILS.length; q++, at += leads.count()) {
                multiples[at] = TAILS[q].adjusted(multiples[at], TAILS[q].side() * error > multiples[at], k);
            }
        }
        int completed = ledger.completed();
        if (completed != Ledger.NO_ENTRY && ledger.scale(completed) > 0) {
            boolean missed = ledger.highestSeen(completed) > ledger.peak(completed);
            peakMultiple = PEAK.adjusted(peakMultiple, missed, leads.count() - 1);
        }
    }

    /** Writes the quantiles and the peak around the medians. */
    void bound(Prediction prediction) {
        float scale = scale();
        float[] median = prediction.median();
        for (int q = 0; q < Quantile.ALL.size(); q++) {
            float[] bound = prediction.quantile(Quantile.ALL.get(q));
            leads.interpolate(multiples, q * leads.count(), bound);
            float unit = TAILS[q].side() * scale;
            for (int i = 0; i < bound.length; i++) {
                bound[i] = median[i] + unit * bound[i];
            }
        }
        prediction.setPeak(prediction.highestMedian() + scale * peakMultiple);
    }

    /** Call at every slot, after {@link #learn}. */
    void trackMovement(History history) {
        float movement = history.observedSlots() == 1
                ? FIRST_MOVEMENT * Math.abs(history.newest())
                : Math.abs(history.newest() - history.recent().ago(1));
        slots++;
        fastMovement = averaged(fastMovement, movement, FAST_RATE);
        slowMovement = averaged(slowMovement, movement, SLOW_RATE);
    }

    private float averaged(float average, float value, float rate) {
        return Averages.moved(average, value, Averages.warmedRate(rate, slots));
    }

    /** As if errors were Laplacian, and grew with the lead half as fast as a random walk's. */
    private static float firstMultiple(float tail, int lead) {
        return (float) (-StrictMath.log(2 * tail) * Math.sqrt(Math.sqrt(lead)));
    }

    /** {@code f32[3 * leads] multiples | f32 peakMultiple, fastMovement, slowMovement | varint slots} */
    void write(StateWriter out) {
        out.writeFloats(multiples);
        out.writeFloat(peakMultiple);
        out.writeFloat(fastMovement);
        out.writeFloat(slowMovement);
        out.writeLong(slots);
    }

    void read(StateReader in) {
        in.readFloats(multiples);
        peakMultiple = in.readFloat();
        fastMovement = in.readFloat();
        slowMovement = in.readFloat();
        slots = in.readLong();
    }
}
