package loadcast.app.replay;

import java.time.Duration;
import java.util.function.LongConsumer;
import loadcast.app.cli.StopSignal;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** How many times faster than its own clock a trace is replayed. */
public record Speed(double factor) {
    public static final Speed MAX = new Speed(Double.POSITIVE_INFINITY);

    public static final class Converter implements ITypeConverter<Speed> {
        @Override
        public Speed convert(String text) {
            if (text.equalsIgnoreCase("max")) {
                return MAX;
            }
            if (!text.matches("\\d+(\\.\\d+)?") || Double.parseDouble(text) == 0) {
                throw new TypeConversionException("'" + text + "' is not a speed. Give a number above 0, or max.");
            }
            return new Speed(Double.parseDouble(text));
        }
    }

    /** Waits until each time that it is given is due. Times before {@code from} are due at once. */
    public LongConsumer pace(long from, StopSignal stop) {
        return new LongConsumer() {
            private boolean started;
            private long startNanos;

            @Override
            public void accept(long time) {
                if (time >= from && Double.isFinite(factor)) {
                    if (!started) {
                        started = true;
                        startNanos = System.nanoTime();
                    }
                    long due = (long) ((double) (time - from) * 1e6 / factor);
                    stop.await(Duration.ofNanos(due - (System.nanoTime() - startNanos)));
                }
                stop.throwIfRaised();
            }
        };
    }
}
