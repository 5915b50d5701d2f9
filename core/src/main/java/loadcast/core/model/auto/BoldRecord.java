package loadcast.core.model.auto;

import static loadcast.core.model.Averages.moved;
import static loadcast.core.model.Averages.warmedRate;
import static loadcast.core.model.Averages.within;

import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * How a season's bold forecasts came out: those far above the usual level. It forgets by events and not by slots, so
 * it remembers a job that runs once in a thousand slots as well as one that runs in every ten.
 */
final class BoldRecord {
    /** In units of the scale. */
    static final float BOLD = 4;

    private static final int MOST_EVENTS = 63;
    private static final int FEWEST_PROOFS = 4;
    private static final float PROVEN = 0.9f;

    private int events;
    private float hits;
    private float claimed;
    private float delivered;

    /** Both rises are from the usual level. */
    void learn(float forecastRise, float actualRise, float scale) {
        if (forecastRise <= BOLD * scale) {
            return;
        }
        events = Math.min(events + 1, MOST_EVENTS);
        float cameTrue = within(actualRise, 0, forecastRise);
        hits = moved(hits, cameTrue / forecastRise, warmedRate(0.3f, events));
        claimed = moved(claimed, forecastRise, warmedRate(0.05f, events));
        delivered = moved(delivered, cameTrue, warmedRate(0.05f, events));
    }

    /** Whether such forecasts have all but always come true. */
    boolean isProven() {
        return events >= FEWEST_PROOFS && hits > PROVEN && delivered > PROVEN * claimed;
    }

    void describe(Table table) {
        table.tell(events);
        table.tell(events == 0 ? 0 : 4 * hits - 2);
        table.tell(claimed == 0 ? 0 : 4 * delivered / claimed - 2);
        table.tellSize(claimed / 4);
    }

    /** {@code varint events | f32 hits, claimed, delivered} */
    void write(StateWriter out) {
        out.writeInt(events);
        out.writeFloat(hits);
        out.writeFloat(claimed);
        out.writeFloat(delivered);
    }

    void read(StateReader in) {
        events = in.readIndex(MOST_EVENTS + 1);
        hits = in.readFloat();
        claimed = in.readFloat();
        delivered = in.readFloat();
    }
}
