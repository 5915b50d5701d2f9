package loadcast.core.model;

import java.time.Duration;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * At least two weeks of one series, rounded to two bytes a value, with each gap filled by the value before it. At
 * steps under five minutes, all but the newest ten thousand slots are means of about ten minutes. An age counts slots
 * back from the newest, whose age is 0.
 */
public final class Archive {
    private static final long SHORT_STEP_SECONDS = 300;
    private static final long BUCKET_SECONDS = 600;
    // Two weeks of 5 minutes; a week of 1 minute; two weeks of buckets.
    private static final int PAGES = 64;
    private static final int SHORT_STEP_PAGES = 158;
    private static final int BUCKET_PAGES = 32;

    private final Tier slots;
    private final Tier buckets;
    /** Zero if there are no buckets. */
    private final int slotsInBucket;

    private int slotsInOpenBucket;
    private double openBucketSum;

    /** About what an archive takes on the heap, which it does from its first slot. */
    public static int heapBytes(Duration step) {
        return (step.toSeconds() < SHORT_STEP_SECONDS ? SHORT_STEP_PAGES + BUCKET_PAGES : PAGES) * Tier.BYTES_IN_PAGE;
    }

    Archive(Duration step) {
        long seconds = step.toSeconds();
        boolean isShort = seconds < SHORT_STEP_SECONDS;
        slots = new Tier(isShort ? SHORT_STEP_PAGES : PAGES);
        buckets = new Tier(isShort ? BUCKET_PAGES : 0);
        slotsInBucket = isShort ? (int) ((BUCKET_SECONDS + seconds - 1) / seconds) : 0;
    }

    /** Adds a value for each of the next slots, in bounded time. */
    void add(float value, long times) {
        slots.add(value, times);
        if (slotsInBucket == 0) {
            return;
        }
        long taken = Math.min(times, slotsInBucket - slotsInOpenBucket);
        slotsInOpenBucket += (int) taken;
        openBucketSum += (double) value * (int) taken;
        if (slotsInOpenBucket == slotsInBucket) {
            buckets.add((float) (openBucketSum / slotsInBucket), 1);
            buckets.add(value, (times - taken) / slotsInBucket);
            slotsInOpenBucket = (int) ((times - taken) % slotsInBucket);
            openBucketSum = (double) value * slotsInOpenBucket;
        }
    }

    /** Ages below this can be read. */
    public int size() {
        return Math.max(slots.size(), buckets.size() * slotsInBucket + slotsInOpenBucket);
    }

    /** Ages below this are held slot by slot. */
    public int detailedSize() {
        return slots.size();
    }

    /** Call for several ages before reading any, so that their waits for memory overlap. */
    public void prefetch(int age) {
        slots.prefetch(age);
    }

    public float ago(int age) {
        if (age < slots.size()) {
            return slots.ago(age);
        }
        // A straight line between the middles of two buckets.
        float position = (age - slotsInOpenBucket + 0.5f) / slotsInBucket - 0.5f;
        int newer = (int) position;
        float share = position - newer;
        return (1 - share) * buckets.ago(newer) + share * buckets.ago(Math.min(newer + 1, buckets.size() - 1));
    }

    /** Copies {@code count} slots, from that of {@code age} towards the newest, which they must not pass. */
    public void copy(int age, int count, float[] into, int offset) {
        if (age < slots.size()) {
            slots.copy(age, count, into, offset);
            return;
        }
        for (int i = 0; i < count; i++) {
            into[offset + i] = ago(age - i);
        }
    }

    /** Writes the slot of age {@code lag} and {@code steps} more. Past the newest slot, the last {@code lag} recur. */
    public void repeat(int lag, int steps, float[] into, int offset) {
        copy(lag, Math.min(lag, steps) + 1, into, offset);
        for (int lead = lag + 1; lead <= steps; lead++) {
            into[offset + lead] = into[offset + lead - lag];
        }
    }

    /** Rises whenever what {@link #writeSealed} writes has changed, which is about once in 64 slots. */
    public long seals() {
        return slots.seals() + buckets.seals();
    }

    /** {@code open slots | open buckets | varint slotsInOpenBucket | f64 openBucketSum} */
    void writeOpen(StateWriter out) {
        slots.writeOpen(out);
        buckets.writeOpen(out);
        out.writeInt(slotsInOpenBucket);
        out.writeDouble(openBucketSum);
    }

    void readOpen(StateReader in) {
        slots.readOpen(in);
        buckets.readOpen(in);
        slotsInOpenBucket = in.readInt();
        openBucketSum = in.readDouble();
    }

    /** {@code sealed slots | sealed buckets, if there are any} */
    public void writeSealed(StateWriter out) {
        slots.writeSealed(out);
        if (slotsInBucket > 0) {
            buckets.writeSealed(out);
        }
    }

    public void readSealed(StateReader in) {
        slots.readSealed(in);
        if (slotsInBucket > 0) {
            buckets.readSealed(in);
        }
    }
}
