package loadcast.core.score;

import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The running sums behind {@link Errors}. */
@SuppressWarnings("LongDoubleConversion") // Counts stay far below 2^53.
public final class ErrorSums {
    private long count;
    private long covered;
    private long nonZero;
    private double absolute;
    private double squared;
    private double relative;
    private double lastValueAbsolute;
    private double actualAbsolute;
    // Actual values are summed as offsets from the first, so that a large, steady series keeps its variance.
    private double reference;
    private double offsets;
    private double squaredOffsets;

    /** Scores one forecast value. {@code lastValue} is the value at its origin. */
    public void add(double actual, double median, double p90, double lastValue) {
        double error = Math.abs(actual - median);
        add(actual, 1, error, error * error, Math.abs(actual - lastValue), actual <= p90 ? 1 : 0);
    }

    /** Scores several forecasts of one actual value at once, from the sums of their errors. */
    void add(double actual, int forecasts, double errors, double squaredErrors, double lastValueErrors, int under) {
        if (count == 0) {
            reference = actual;
        }
        count += forecasts;
        absolute += errors;
        squared += squaredErrors;
        if (actual != 0) {
            nonZero += forecasts;
            relative += errors / Math.abs(actual);
        }
        covered += under;
        lastValueAbsolute += lastValueErrors;
        actualAbsolute += forecasts * Math.abs(actual);
        offsets += forecasts * (actual - reference);
        squaredOffsets += forecasts * (actual - reference) * (actual - reference);
    }

    public void addAll(ErrorSums other) {
        if (count == 0) {
            reference = other.reference;
        }
        double shift = other.reference - reference;
        squaredOffsets += other.squaredOffsets + shift * (2 * other.offsets + shift * other.count);
        offsets += other.offsets + shift * other.count;
        count += other.count;
        covered += other.covered;
        nonZero += other.nonZero;
        absolute += other.absolute;
        squared += other.squared;
        relative += other.relative;
        lastValueAbsolute += other.lastValueAbsolute;
        actualAbsolute += other.actualAbsolute;
    }

    /** A new object would lie far from the rest of its series, and cost a trip to memory at every slot. */
    void clear() {
        count = covered = nonZero = 0;
        absolute = squared = relative = lastValueAbsolute = actualAbsolute = reference = offsets = squaredOffsets = 0;
    }

    public Errors errors() {
        double variation = squaredOffsets - ratio(offsets * offsets, count);
        double actualSquared = squaredOffsets + reference * (2 * offsets + reference * count);
        return new Errors(
                count,
                ratio(absolute, count),
                ratio(squared, count),
                100 * ratio(relative, nonZero),
                1 - ratio(squared, variation),
                Math.sqrt(ratio(squared, actualSquared)),
                ratio(absolute, actualAbsolute),
                1 - ratio(absolute, lastValueAbsolute),
                ratio(covered, count));
    }

    private static double ratio(double part, double whole) {
        return whole > 0 ? part / whole : Double.NaN;
    }

    /** The fields in their order: three varints and eight f64. */
    void write(StateWriter out) {
        out.writeLong(count);
        out.writeLong(covered);
        out.writeLong(nonZero);
        out.writeDouble(absolute);
        out.writeDouble(squared);
        out.writeDouble(relative);
        out.writeDouble(lastValueAbsolute);
        out.writeDouble(actualAbsolute);
        out.writeDouble(reference);
        out.writeDouble(offsets);
        out.writeDouble(squaredOffsets);
    }

    void read(StateReader in) {
        count = in.readLong();
        covered = in.readLong();
        nonZero = in.readLong();
        absolute = in.readDouble();
        squared = in.readDouble();
        relative = in.readDouble();
        lastValueAbsolute = in.readDouble();
        actualAbsolute = in.readDouble();
        reference = in.readDouble();
        offsets = in.readDouble();
        squaredOffsets = in.readDouble();
    }
}
