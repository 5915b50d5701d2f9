package loadcast.app.report.chart;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The range of one direction of a {@link Plot}, and the values that are marked on it. */
public record Axis(double low, double high, boolean logarithmic, List<Tick> ticks) {
    public record Tick(double value, String label) {}

    private static final int MOST_TICKS = 6;
    private static final int MOST_TIME_TICKS = 9;
    private static final long DAY = Duration.ofDays(1).toMillis();
    private static final long[] TIME_STRIDES_IN_MINUTES = {1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720};

    /** Widened to round ends. {@code finest} is the least distance between ticks. */
    public static Axis linear(double low, double high, double finest, DoubleFunction<String> label) {
        double span = high > low ? high - low : Math.max(1, Math.abs(low));
        double decade = Math.pow(10, Math.floor(Math.log10(span / MOST_TICKS)));
        double stride = Math.max(
                finest,
                DoubleStream.of(1, 2, 5)
                        .map(digit -> digit * decade)
                        .filter(round -> span / round <= MOST_TICKS)
                        .findFirst()
                        .orElse(10 * decade));
        long first = (long) Math.floor(low / stride);
        long last = Math.max(first + 1, (long) Math.ceil(high / stride));
        List<Tick> ticks = LongStream.rangeClosed(first, last)
                .mapToDouble(i -> (double) i * stride)
                .mapToObj(value -> new Tick(value, label.apply(value)))
                .toList();
        return new Axis(ticks.get(0).value, ticks.get(ticks.size() - 1).value, false, ticks);
    }

    /** From one power of ten to another. */
    public static Axis decades(int lowPower, int highPower, DoubleFunction<String> label) {
        List<Tick> ticks = IntStream.rangeClosed(lowPower, highPower)
                .mapToDouble(power -> Math.pow(10, power))
                .mapToObj(value -> new Tick(value, label.apply(value)))
                .toList();
        return new Axis(Math.pow(10, lowPower), Math.pow(10, highPower), true, ticks);
    }

    /** In epoch milliseconds, marked in UTC. */
    public static Axis time(long first, long last) {
        long least = (last - first) / MOST_TIME_TICKS;
        long stride = LongStream.of(TIME_STRIDES_IN_MINUTES)
                .map(minutes -> Duration.ofMinutes(minutes).toMillis())
                .filter(round -> round >= least)
                .findFirst()
                .orElse((1 + least / DAY) * DAY);
        List<Tick> ticks = LongStream.rangeClosed(-Math.floorDiv(-first, stride), last / stride)
                .map(i -> i * stride)
                .mapToObj(time -> new Tick(
                        (double) time,
                        DateTimeFormatter.ofPattern(time % DAY == 0 ? "d MMM" : "HH:mm", Locale.ENGLISH)
                                .format(Instant.ofEpochMilli(time).atOffset(ZoneOffset.UTC))))
                .toList();
        return new Axis((double) first, (double) Math.max(last, first + 1), false, ticks);
    }

    /** The same ticks, within these ends. */
    public Axis cut(double from, double to) {
        return new Axis(
                from,
                to,
                logarithmic,
                ticks.stream()
                        .filter(tick -> tick.value >= from && tick.value <= to)
                        .toList());
    }

    /** 0 at the low end and 1 at the high one. */
    double fraction(double value) {
        return logarithmic ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low);
    }
}
