package loadcast.core.model;

import java.time.Duration;
import java.time.Instant;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import loadcast.core.Settings;

/** Reads the archive by the wall clock of {@code --time-zone}, so that 09:00 stays 09:00 when the clocks change. */
public final class LocalClock {
    private static final double DAY_SECONDS = 86_400;
    private static final Duration LONGEST_LAG = Duration.ofDays(29);

    private final ZoneRules rules;
    private final long stepSeconds;
    // The one change of the clocks that matters until the slot "reviewAt": its first slot, and the slots gained.
    private long reviewAt = Long.MIN_VALUE;
    private long change;
    private int gain;

    public LocalClock(Settings settings) {
        rules = settings.timeZone().getRules();
        stepSeconds = settings.step().toSeconds();
    }

    /** The nearest whole number of slots, and at least one. */
    public int slotsIn(long seconds) {
        return (int) Math.max(1, (seconds + stepSeconds / 2) / stepSeconds);
    }

    /**
     * Writes what was seen {@code lag} slots before the newest slot, and before each of the next {@code steps}. Where
     * that is still to come, it looks back again. A lag of about whole days is of local time, and any other of elapsed
     * time. It is below the archive's size.
     */
    public void lookBack(History history, int lag, int steps, float[] into, int offset) {
        long now = history.slot();
        if (now >= reviewAt) {
            review(now);
        }
        Archive archive = history.archive();
        int shift = Math.abs(gain);
        if (gain == 0 || change > now + steps || change < now - lag - shift || !isAboutWholeDays(lag)) {
            archive.repeat(lag, steps, into, offset);
            return;
        }
        for (int lead = 0; lead <= steps; lead++) {
            long source = before(now + lead, lag);
            while (source > now) {
                source = before(source, lag);
            }
            into[offset + lead] = archive.ago((int) Math.min(now - source, archive.size() - 1));
        }
    }

    private boolean isAboutWholeDays(int lag) {
        long days = Math.round(lag * stepSeconds / DAY_SECONDS);
        return days > 0 && Math.abs(lag * stepSeconds - days * DAY_SECONDS) <= Math.max(stepSeconds / 2, 600);
    }

    private long before(long slot, int lag) {
        long local = (slot >= change ? slot + gain : slot) - lag;
        return local >= change + gain ? local - gain : local;
    }

    private void review(long now) {
        ZoneOffsetTransition next =
                rules.nextTransition(Instant.ofEpochSecond(now * stepSeconds).minus(LONGEST_LAG));
        if (next == null) {
            gain = 0;
            reviewAt = Long.MAX_VALUE;
            return;
        }
        change = -Math.floorDiv(-next.toEpochSecond(), stepSeconds);
        gain = (int) (next.getDuration().toSeconds() / stepSeconds);
        reviewAt = -Math.floorDiv(-next.toEpochSecond() - LONGEST_LAG.toSeconds(), stepSeconds);
    }
}
