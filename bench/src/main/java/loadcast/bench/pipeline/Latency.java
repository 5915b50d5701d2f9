package loadcast.bench.pipeline;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import loadcast.bench.Figures;
import loadcast.connectors.kafka.TopicReader;
import loadcast.replay.kafka.Replayer;
import loadcast.replay.trace.Trace;
import org.apache.kafka.common.config.TopicConfig;

/**
 * The time from when a sample was due to be sent until the broker stored its forecast, at a steady rate. Measuring
 * from when it was due counts a pause of the whole process too.
 */
final class Latency {
    private static final String INPUT = "steady";
    private static final String OUTPUT = "latency";

    /** By then the JIT has done its work, and what queued up meanwhile is gone. */
    private static final Duration WARM_UP = Duration.ofSeconds(30);
    /** Two checkpoints fall within it. */
    private static final Duration TIMED = Duration.ofSeconds(60);

    private static final JsonFactory JSON = new JsonFactory();

    private final Trace trace;
    private final int steps;
    private final double millisPerSample;
    /** For each machine and step, the number of the first sample in its event. */
    private final Map<String, long[]> numbers = new HashMap<>();

    private long samples;

    private Latency(Fleet fleet, double rate) {
        steps = (int) Math.ceil((double) WARM_UP.plus(TIMED).toSeconds() * rate / fleet.series());
        trace = fleet.steps(0, steps);
        millisPerSample = 1e3 / rate;
    }

    static void print(Rig rig, Fleet fleet, double rate) throws Exception {
        Latency latency = new Latency(fleet, rate);
        rig.create(OUTPUT, Map.of(TopicConfig.MESSAGE_TIMESTAMP_TYPE_CONFIG, "LogAppendTime"));
        long started;
        try (RunningJob job = rig.warmJob(INPUT, OUTPUT, fleet, "heap")) {
            started = latency.send(rig);
            job.awaitOutput(latency.trace.readings());
        }
        long[] millis = latency.read(rig, started);
        Figures.print("latency-at", rate, "samples/s");
        Figures.print("latency-p50", (double) millis[millis.length / 2], "ms");
        Figures.print("latency-p99", (double) millis[(int) (0.99 * millis.length)], "ms");
        Figures.print("latency-max", (double) millis[millis.length - 1], "ms");
    }

    /** Returns when the first sample was due. */
    private long send(Rig rig) {
        try (Replayer replayer = new Replayer(rig.brokers(), INPUT)) {
            long started = System.currentTimeMillis();
            replayer.replay(trace, time -> {
                long early = started + dueAfter(replayer.sent()) - System.currentTimeMillis();
                if (early > 0) {
                    LockSupport.parkNanos(Duration.ofMillis(early).toNanos());
                }
            });
            return started;
        }
    }

    /** In rising order. */
    private long[] read(Rig rig, long started) {
        trace.forEachByTime(reading ->
                numbers.computeIfAbsent(reading.machine(), machine -> new long[steps])[stepOf(reading.time())] =
                        samples++ / Fleet.SERIES_IN_MACHINE * Fleet.SERIES_IN_MACHINE);
        LongStream.Builder millis = LongStream.builder();
        try (TopicReader reader = new TopicReader(rig.brokers(), List.of(OUTPUT), record -> {
            long due = dueAfter(numberOf(record.value()));
            if (due >= WARM_UP.toMillis()) {
                millis.add(record.timestamp() - started - due);
            }
        })) {
            reader.catchUp();
        }
        return millis.build().sorted().toArray();
    }

    private long numberOf(byte[] forecast) {
        try (JsonParser json = JSON.createParser(forecast)) {
            skipTo("machine", json);
            long[] ofMachine = Objects.requireNonNull(numbers.get(json.getText()));
            skipTo("time", json);
            return ofMachine[stepOf(json.getLongValue())];
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
    }

    private static void skipTo(String field, JsonParser json) throws IOException {
        do {
            json.nextValue();
        } while (!field.equals(json.currentName()));
    }

    private int stepOf(long time) {
        return (int) ((time - trace.firstTime()) / Fleet.STEP.toMillis());
    }

    private long dueAfter(long sample) {
        return (long) ((double) sample * millisPerSample);
    }
}
