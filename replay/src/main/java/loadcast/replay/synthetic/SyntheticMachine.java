package loadcast.replay.synthetic;

import java.util.Locale;
import java.util.Map;
import loadcast.core.Labels;

/** One made-up machine. Its load is a pure function of the seed, its number and the time. */
final class SyntheticMachine {
    private static final double MINUTE = 60_000;
    private static final double HOUR = 60 * MINUTE;
    private static final double DAY = 24 * HOUR;

    /** What a machine does, which shapes its load. Machines take these in turn. */
    private enum Service {
        /** A daily cycle, lower at weekends. */
        WEB,
        /** Cron spikes over a quiet base. */
        BATCH,
        /** Level shifts. */
        DATABASE,
        /** A daily cycle, and memory that leaks until a restart. */
        API,
        /** Busy while a queue lasts, at no fixed time. */
        WORKER,
        /** Idle. */
        SPARE
    }

    /** Each use of chance draws from a stream of its own. */
    private enum Stream {
        SIZE,
        PHASE,
        NOISE,
        DRIFT,
        LEVEL,
        MEMORY,
        OUTAGE,
        LOSS
    }

    private final Service service;
    private final String name;
    private final Labels labels;
    private final long key;
    private final double size;
    private final double phase;

    SyntheticMachine(long seed, int number) {
        service = Service.values()[number % Service.values().length];
        String serviceName = service.name().toLowerCase(Locale.ROOT);
        name = String.format(Locale.ROOT, "synthetic-%s-%02d", serviceName, number / Service.values().length + 1);
        labels = Labels.of(Map.of("service", serviceName));
        key = mix(mix(seed) + number);
        size = 0.7 + 0.6 * uniform(Stream.SIZE, 0);
        phase = uniform(Stream.PHASE, 0);
    }

    String name() {
        return name;
    }

    Labels labels() {
        return labels;
    }

    /** False in a gap: a lost sample, or an outage of two hours about once in two weeks. */
    boolean reportsAt(long time) {
        return uniform(Stream.LOSS, time) >= 0.001 && uniform(Stream.OUTAGE, period(time, 2 * HOUR)) >= 0.006;
    }

    double cpu(long time, long stepMillis) {
        double level =
                switch (service) {
                    case WEB, API -> 10 + 50 * daily(time) * (isWeekend(time) ? 0.6 : 1);
                    case BATCH -> 6 + 60 * cronShare(time, stepMillis);
                    case DATABASE -> 15 + 40 * uniform(Stream.LEVEL, period(time, 1.7 * DAY)) + 8 * daily(time);
                    case WORKER -> 8 + 60 * Math.max(0, smooth(Stream.LEVEL, time, 2.3 * HOUR));
                    case SPARE -> 0.5;
                };
        double noise = uniform(Stream.NOISE, time) + uniform(Stream.NOISE, ~time) - 1;
        return percent(size * level * (1 + 0.08 * smooth(Stream.DRIFT, time, 47 * MINUTE) + 0.08 * noise));
    }

    double memory(long time) {
        double level =
                switch (service) {
                    case API -> 25 + 45 * fraction(time / (2.6 * DAY) + phase);
                    case WEB -> 35 + 15 * daily(time);
                    case DATABASE -> 60 + 12 * uniform(Stream.LEVEL, period(time, 1.7 * DAY));
                    case BATCH, WORKER -> 30 + 5 * smooth(Stream.MEMORY, time, 5 * HOUR);
                    case SPARE -> 8;
                };
        return percent(size * level + 0.4 * uniform(Stream.MEMORY, time));
    }

    /** From 0 at night to 1 in the afternoon. */
    private double daily(long time) {
        return 0.5 - 0.5 * StrictMath.cos(2 * Math.PI * fraction(time / DAY - 0.08 - 0.1 * phase));
    }

    private static boolean isWeekend(long time) {
        return Math.floorMod((long) (time / DAY) + 3, 7) >= 5; // 1970 began on a Thursday.
    }

    /** The share of a slot that is taken by a job of ten minutes, which starts every hour or every fourth. */
    private double cronShare(long time, long stepMillis) {
        double start = time - 5 * MINUTE * Math.floor(12 * phase);
        return (cronWorkUntil(start + stepMillis) - cronWorkUntil(start)) / stepMillis;
    }

    private double cronWorkUntil(double time) {
        double every = size < 1 ? HOUR : 4 * HOUR;
        double runs = Math.floor(time / every);
        return runs * 10 * MINUTE + Math.min(time - runs * every, 10 * MINUTE);
    }

    private long period(long time, double length) {
        return (long) Math.floor(time / length + phase);
    }

    /** Wanders between -1 and 1, turning about once a period. */
    private double smooth(Stream stream, long time, double length) {
        long knot = period(time, length);
        double x = fraction(time / length + phase);
        double weight = x * x * (3 - 2 * x);
        return 2 * ((1 - weight) * uniform(stream, knot) + weight * uniform(stream, knot + 1)) - 1;
    }

    private double uniform(Stream stream, long index) {
        return (mix(mix(key + stream.name().hashCode()) + index) >>> 11) * 0x1p-53;
    }

    /** The finalizer of SplitMix64. */
    private static long mix(long bits) {
        long z = bits + 0x9e3779b97f4a7c15L;
        z = (z ^ (z >>> 30)) * 0xbf58476d1ce4e5b9L;
        z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
        return z ^ (z >>> 31);
    }

    private static double fraction(double x) {
        return x - Math.floor(x);
    }

    private static double percent(double value) {
        return Math.round(100 * Math.max(0, Math.min(100, value))) / 100.0;
    }
}
