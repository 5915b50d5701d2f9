package loadcast.bench;

import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import loadcast.core.FailureException;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times a JMH benchmark method in a JVM of its own, which has this one's options. */
public final class Jmh {
    private static final TimeValue ITERATION = TimeValue.milliseconds(250);
    private static final int WARM_UP_ITERATIONS = 16;
    private static final int ITERATIONS = 12;

    private Jmh() {}

    /** Microseconds a call, in the median iteration. {@code parameters} gives each {@code @Param} one value. */
    public static double micros(Class<?> benchmarks, String method, Map<String, ?> parameters) {
        String name = benchmarks.getCanonicalName() + "." + method;
        ChainedOptionsBuilder options = new OptionsBuilder()
                .include(Pattern.quote(name) + "$")
                .mode(Mode.AverageTime)
                .timeUnit(TimeUnit.MICROSECONDS)
                .forks(1)
                .warmupIterations(WARM_UP_ITERATIONS)
                .warmupTime(ITERATION)
                .measurementIterations(ITERATIONS)
                .measurementTime(ITERATION)
                .shouldFailOnError(true);
        parameters.forEach((parameter, value) -> options.param(parameter, value.toString()));
        try {
            return new Runner(options.build(), OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT))
                    .runSingle()
                    .getPrimaryResult()
                    .getStatistics()
                    .getPercentile(50);
        } catch (RunnerException e) {
            throw new FailureException("JMH could not run " + name + ": " + e.getMessage(), e);
        }
    }
}
