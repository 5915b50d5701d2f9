package loadcast.core.group;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import loadcast.core.slot.MachineSorter;
import loadcast.core.slot.Share;

/**
 * The groups' watermark, as one set of sorters sees it: every share of a slot that has ended by then is out. The input's
 * watermark will not do. It passes samples that still wait in a sorter, and it stops between bursts.
 *
 * <p>A replay goes by what is <i>certain</i>, and so loses nothing. A live job cannot wait that long, and also closes
 * what is <i>overdue</i>. Times and lengths are milliseconds.
 */
public final class GroupClock {
    private static final long UNKNOWN = Long.MIN_VALUE;
    private static final long LEAST_PATIENCE = Duration.ofSeconds(10).toMillis();

    /** For so long, a partition that is busy and yet falls behind the wall clock may hold the groups back. */
    private static final long PATIENCE_WITH_A_PARTITION = Duration.ofMinutes(1).toMillis();

    /** With more old samples a second, or a longer pause between ticks, it is the job that is behind. */
    private static final long MOST_SAMPLES_OF_A_STRAGGLER = 100;

    private static final long LONGEST_PAUSE = Duration.ofSeconds(5).toMillis();

    private record Waiting(long oldest, long nextCheck) {}

    /**
     * @param low the earliest sample that was new, waiting or yet to come
     * @param assumed the watermark, had it gone on while the input was idle
     */
    private record Tick(long watermark, long low, long assumed, long oldSamples) {}

    private final long step;
    private final long disorder;
    private final long hold;
    private final boolean isLive;
    private final Map<String, Waiting> waiting = new HashMap<>();
    private final NavigableMap<Long, Tick> ticks = new TreeMap<>();

    private long earliestNew = Long.MAX_VALUE;
    private long overhang;
    private long lastWatermark = UNKNOWN;
    private long movedAt;
    private long lastTick;
    private long oldSamples;

    /** When the watermark last had a good reason to stand still. */
    private long excusedAt;

    private long complete = UNKNOWN;

    /**
     * @param hold as long as a sorter waits for a sample that is behind the watermark
     * @param isLive false for a run whose output must not depend on timing
     */
    public GroupClock(long step, long disorder, long hold, boolean isLive) {
        this.step = step;
        this.disorder = disorder;
        this.hold = hold;
        this.isLive = isLive;
    }

    /** Well over what a sorter takes to release a sample that the watermark has passed. */
    static long patience(long hold) {
        return Math.max(LEAST_PATIENCE, 2 * hold);
    }

    public void noteSample(long time) {
        oldSamples += time < lastTick - disorder - step ? 1 : 0;
        if (time > complete) {
            earliestNew = Math.min(earliestNew, time);
        }
    }

    public void noteShare(Share share) {
        overhang = Math.max(overhang, Math.min(share.overhang(), step / 2));
    }

    /** Call after each change to the sorter. */
    public void noteSorter(String machine, MachineSorter sorter) {
        long oldest = sorter.oldestWaiting();
        if (oldest == Long.MAX_VALUE) {
            waiting.remove(machine);
        } else {
            waiting.put(machine, new Waiting(oldest, sorter.nextCheck()));
        }
    }

    /** Call a few times a second. Returns the groups' watermark, which never falls. */
    public long advance(long now, long watermark, boolean idle) {
        // A sample from the future lifts the watermark, and must not close the slots that are still to come.
        long present = now - disorder;
        long released = Long.MAX_VALUE;
        long checkedUpTo = now;
        for (Waiting machine : waiting.values()) {
            if (machine.oldest() > complete) {
                released = Math.min(released, machine.oldest() - 1);
                checkedUpTo = Math.min(checkedUpTo, machine.nextCheck());
            }
        }
        long low = Math.min(Math.min(watermark, present), Math.min(earliestNew, released));
        earliestNew = Long.MAX_VALUE;
        if (watermark != lastWatermark) {
            lastWatermark = watermark;
            movedAt = now;
        }
        if (idle || watermark == UNKNOWN || now - lastTick > LONGEST_PAUSE) {
            excusedAt = now;
        }
        lastTick = now;
        if (watermark == UNKNOWN) {
            return complete;
        }
        // Far enough to close every slot that has a sample. What lies beyond may yet come as a backlog.
        long standstill = idle ? Math.min(now - movedAt, disorder + 3 * step) : 0;
        ticks.put(now, new Tick(watermark, low, Math.min(watermark + standstill, present), oldSamples));

        complete = Math.max(complete, certain(now, idle));
        if (isLive) {
            complete = Math.max(complete, Math.max(overdue(checkedUpTo, released), despiteAStuckPartition(now)));
        }
        Long oldestNeeded = ticks.floorKey(checkedUpTo - Math.max(PATIENCE_WITH_A_PARTITION, patience(hold)));
        if (oldestNeeded != null) {
            ticks.headMap(oldestNeeded).clear();
        }
        return complete;
    }

    /** A partition that wakes up may be behind the watermark, which is therefore believed only after a while. */
    private long certain(long now, boolean idle) {
        Long since = ticks.floorKey(idle ? now : now - hold);
        if (since == null) {
            return UNKNOWN;
        }
        long low = ticks.tailMap(since).values().stream()
                .mapToLong(Tick::low)
                .min()
                .orElseThrow();
        // A sample that jitters or drifts may fall into the slot before its own.
        return low - step;
    }

    /**
     * @param checkedUpTo a sorter whose check is yet to come has not had its chance, however long it has waited
     * @param released no sample up to this time waits in a sorter
     */
    private long overdue(long checkedUpTo, long released) {
        Map.Entry<Long, Tick> then = ticks.floorEntry(checkedUpTo - patience(hold));
        if (then == null) {
            return UNKNOWN;
        }
        Map.Entry<Long, Tick> last = ticks.lastEntry();
        boolean isCatchingUp =
                last.getValue().low() - then.getValue().low() > 2 * (last.getKey() - then.getKey()) + step;
        if (isCatchingUp) {
            return UNKNOWN;
        }
        // On idle input, a sample with new labels waits for the next burst. A whole step more would make groups stale.
        long assumed = then.getValue().assumed();
        return Math.min(assumed - overhang, Math.max(released, assumed - step + LEAST_PATIENCE));
    }

    /** A machine with a slow or stopped clock, alone in its partition, holds the input's watermark for good. */
    private long despiteAStuckPartition(long now) {
        Map.Entry<Long, Tick> then = ticks.floorEntry(now - PATIENCE_WITH_A_PARTITION);
        boolean isStuck = then != null
                && excusedAt < then.getKey()
                && oldSamples - then.getValue().oldSamples()
                        < MOST_SAMPLES_OF_A_STRAGGLER * (now - then.getKey()) / 1_000
                && lastWatermark - then.getValue().watermark() < 2 * (now - then.getKey());
        return isStuck ? now - disorder - step : UNKNOWN;
    }
}
