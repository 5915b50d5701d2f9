package loadcast.app.serve.view;

import java.util.Arrays;

/** How many forecasts and rejects the job wrote in the last quarter of an hour, and how long after their slots. */
public final class Traffic {
    private static final int BUCKET_SECONDS = 5;
    private static final int BUCKETS = 180;

    /**
     * Whole buckets, up to the one that starts at {@code time} by the wall clock.
     *
     * @param forecasts a second, as are the rejects
     * @param lagSeconds the mean time from a slot's end until its forecast was written, or NaN if none was
     */
    public record Recent(long time, int stepSeconds, double[] forecasts, double[] rejects, double[] lagSeconds) {}

    private static final class Bucket {
        private long number;
        private long forecasts;
        private long rejects;
        private double lagMillis;
    }

    private final Bucket[] buckets = new Bucket[BUCKETS];

    Traffic() {
        Arrays.setAll(buckets, unused -> new Bucket());
    }

    synchronized void addForecast(long writtenAt, long lagMillis) {
        Bucket bucket = bucket(numberAt(writtenAt));
        bucket.forecasts++;
        bucket.lagMillis += (double) Math.max(0, lagMillis);
    }

    synchronized void addReject(long writtenAt) {
        bucket(numberAt(writtenAt)).rejects++;
    }

    public synchronized Recent recent() {
        long last = numberAt(System.currentTimeMillis()) - 1;
        int count = BUCKETS - 1;
        Recent recent = new Recent(
                last * BUCKET_SECONDS * 1_000, BUCKET_SECONDS, new double[count], new double[count], new double[count]);
        for (int i = 0; i < count; i++) {
            Bucket bucket = bucket(last - count + 1 + i);
            recent.forecasts[i] = (double) bucket.forecasts / BUCKET_SECONDS;
            recent.rejects[i] = (double) bucket.rejects / BUCKET_SECONDS;
            recent.lagSeconds[i] = bucket.lagMillis / (double) bucket.forecasts / 1_000;
        }
        return recent;
    }

    private static long numberAt(long time) {
        return time / (BUCKET_SECONDS * 1_000);
    }

    /** For a time that has left the ring, one that nobody reads. */
    private Bucket bucket(long number) {
        int place = Math.floorMod(number, BUCKETS);
        if (buckets[place].number < number) {
            buckets[place] = new Bucket();
            buckets[place].number = number;
        }
        return buckets[place].number == number ? buckets[place] : new Bucket();
    }
}
