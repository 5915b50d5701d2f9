package loadcast.core;

/** One measurement of one metric, as a decoder or a trace reader found it: a gauge, or one part of a scrape. */
public record Reading(String machine, String metric, long time, double value, Labels labels, Part part) {
    /** Models work in floats, which must have room for sums and differences of values. */
    public static final double MAX_MAGNITUDE = 1e24;

    /** The longest name of a machine or a metric, in characters. */
    public static final int MAX_NAME_LENGTH = 512;

    /** A gauge. */
    public Reading(String machine, String metric, long time, double value, Labels labels) {
        this(machine, metric, time, value, labels, Part.WHOLE);
    }

    /** False for NaN, infinity and values past {@link #MAX_MAGNITUDE}. */
    public static boolean isUsable(double value) {
        return Math.abs(value) <= MAX_MAGNITUDE;
    }
}
