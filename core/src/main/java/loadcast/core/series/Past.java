package loadcast.core.series;

import java.time.Duration;
import loadcast.core.model.History;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** What a series keeps whatever its models: its slots, which of them were observed, and when it was last scored. */
final class Past {
    private static final int STEPS_BETWEEN_SCORES = 12;

    private final History history = new History();
    private final Gaps gaps = new Gaps();
    private long scoredSlot;

    History history() {
        return history;
    }

    Gaps gaps() {
        return gaps;
    }

    /** Adds an observed slot, and returns whether scores are due at it. */
    boolean add(long slot, float value) {
        if (history.observedSlots() == 0) {
            gaps.start(slot);
            scoredSlot = slot;
        } else {
            gaps.add(history.slot(), slot);
        }
        history.add(slot, value);
        boolean scoresAreDue = slot - scoredSlot >= STEPS_BETWEEN_SCORES;
        if (scoresAreDue) {
            scoredSlot = slot;
        }
        return scoresAreDue;
    }

    /** {@code varint scoredSlot | gaps | history} */
    void write(StateWriter out) {
        out.writeLong(scoredSlot);
        gaps.write(out);
        history.write(out);
    }

    /** Returns whether the archive's sealed pages are to be read too. */
    boolean read(StateReader in, Duration step) {
        scoredSlot = in.readLong();
        gaps.read(in);
        return history.read(in, step);
    }
}
