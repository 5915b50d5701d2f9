package loadcast.core.model.auto;

import static loadcast.core.model.auto.Table.EXPERTS;

import java.util.Arrays;
import loadcast.core.model.History;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The online mix of the experts. A few leads have a {@link Judge}, and the others take the weights between. */
final class Mix {
    private static final int[] NEAR_LEADS = {1, 3, Table.FEWEST_STEPS};
    private static final int SHORTEST_FAR_HORIZON = 24;
    private static final float[] NO_BIAS = new float[EXPERTS];

    private final Judge[] judges;

    Mix(int horizon) {
        int[] leads = leads(horizon);
        judges = new Judge[leads.length];
        Arrays.setAll(judges, i -> new Judge(leads[i]));
    }

    private static int[] leads(int horizon) {
        if (horizon < SHORTEST_FAR_HORIZON) {
            return NEAR_LEADS;
        }
        int[] leads = Arrays.copyOf(NEAR_LEADS, NEAR_LEADS.length + 1);
        leads[NEAR_LEADS.length] = Math.min(horizon * 2 / 3, 64);
        return leads;
    }

    /** Each judge's share in each lane, and room for their weights side by side. */
    static final class Shares {
        private final float[] ofLane;
        private final float[] logWeights;

        Shares(Table table) {
            int[] leads = leads(table.horizon);
            ofLane = new float[leads.length * table.width];
            logWeights = new float[leads.length * EXPERTS];
            for (int lane = 1; lane <= table.peakLane; lane++) {
                int lead = lane == table.peakLane ? (2 * table.horizon + 2) / 3 : lane;
                int upper = 1;
                while (upper < leads.length - 1 && leads[upper] < lead) {
                    upper++;
                }
                double along = StrictMath.log((double) lead / leads[upper - 1])
                        / StrictMath.log((double) leads[upper] / leads[upper - 1]);
                float share = (float) Math.min(1, along);
                ofLane[upper * table.width + lane] = share;
                ofLane[(upper - 1) * table.width + lane] = 1 - share;
            }
        }
    }

    void learn(History history, float value) {
        for (Judge judge : judges) {
            judge.learn(history, value);
        }
    }

    void forecast(Table table, Shares shares) {
        for (int i = 0; i < judges.length; i++) {
            judges[i].weigh(table.scale, shares.logWeights, i * EXPERTS);
        }
        Rows.FASTEST.multiply(
                shares.logWeights,
                NO_BIAS,
                EXPERTS,
                shares.ofLane,
                table.width,
                Float.NEGATIVE_INFINITY,
                table.logWeights);
        Rows.FASTEST.blend(table.logWeights, table.values, EXPERTS, table.width, table.mix);
    }

    void note(long slot, Table table) {
        for (Judge judge : judges) {
            judge.note(slot, table);
        }
    }

    void describe(Table table, Shares shares) {
        for (int i = 0; i < NEAR_LEADS.length; i++) {
            judges[i].describe(table);
        }
        float gain = 2 * table.gain();
        for (int lane = 1; lane <= table.peakLane; lane++) {
            float loss = 0;
            for (int i = 0; i < judges.length; i++) {
                loss += shares.ofLane[i * table.width + lane] * judges[i].loss();
            }
            table.laneFeatures[Table.ROWS * table.width + lane] = PlainRows.squash(loss * gain);
        }
    }

    void write(StateWriter out) {
        for (Judge judge : judges) {
            judge.write(out);
        }
    }

    void read(StateReader in) {
        for (Judge judge : judges) {
            judge.read(in);
        }
    }
}
