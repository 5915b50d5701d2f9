package loadcast.bench.formats;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import loadcast.bench.Figures;
import loadcast.connectors.format.BadMessageException;
import loadcast.connectors.format.Decoding;
import loadcast.connectors.format.MessageReader;
import loadcast.core.FailureException;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.core.Settings;
import loadcast.core.slot.Ignored;
import loadcast.core.slot.MachineSorter;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.SorterOutput;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

/** The rivals take turns in one JVM, and each is given the thread CPU time of its median turn. */
@Command(name = "formats", description = "Each decoder beside the native one, and the cost of a counter's part.")
public final class FormatSpeed implements Callable<Integer>, MessageReader.Listener, SorterOutput {
    private static final int WARM_UP_TURNS = 30;
    private static final int TURNS = 15;
    private static final long TURN_NANOS = 20_000_000;
    private static final int PARTS = 1 << 16;

    private long results;

    @Override
    public Integer call() throws Exception {
        Map<String, List<byte[]>> messages = new AgentMessages().all();
        Map<String, Runnable> rivals = new LinkedHashMap<>();
        messages.forEach((name, batch) -> rivals.put(name, decoding(name, batch)));
        Map<String, Runnable> sorters = new LinkedHashMap<>();
        for (int cpus : new int[] {4, 32, 256}) {
            sorters.put("sorter." + cpus + "-cpus", sorting(cpus));
        }
        Map<String, Double> nanos = race(rivals);
        double nativeSpeed = bytes(messages, "native") / Objects.requireNonNull(nanos.get("native"));
        nanos.forEach((name, batchNanos) -> {
            double speed = bytes(messages, name) / batchNanos;
            int count = Objects.requireNonNull(messages.get(name)).size();
            Figures.print("formats." + name, batchNanos / count, "ns/message");
            Figures.print("formats." + name + ".throughput", 1_000 * speed, "MB/s");
            Figures.print("formats." + name + ".to-native", speed / nativeSpeed, "ratio");
        });
        race(sorters).forEach((name, batchNanos) -> Figures.print("formats." + name, batchNanos / PARTS, "ns/part"));
        return 0;
    }

    private static double bytes(Map<String, List<byte[]>> messages, String name) {
        return messages.getOrDefault(name, List.of()).stream()
                .mapToLong(message -> message.length)
                .sum();
    }

    private Runnable decoding(String name, List<byte[]> batch) {
        MessageReader reader = new MessageReader(Decoding.of(Set.of()));
        long now = System.currentTimeMillis();
        return () -> {
            long before = results;
            batch.forEach(message -> reader.read(message, -1, now, this));
            if ((results == before) != name.endsWith("unrelated")) {
                throw new FailureException(name + " gave " + (results - before) + " readings.");
            }
        };
    }

    /** Scrapes whose parts come in any order, as from an unkeyed topic. */
    private Runnable sorting(int cpus) {
        Random random = new Random(1);
        List<Reading> readings = new ArrayList<>();
        for (int minute = 0; readings.size() < PARTS; minute++) {
            int start = readings.size();
            for (int cpu = 0; cpu < cpus; cpu++) {
                for (String mode : AgentMessages.MODES) {
                    Part.Role role = mode.equals("idle") ? Part.Role.IDLE_TIME : Part.Role.BUSY_TIME;
                    Part part = new Part(role, Integer.toString(cpu), mode, 0);
                    readings.add(new Reading("m", "cpu", 60_000L * minute, minute, Labels.NONE, part));
                }
            }
            Collections.shuffle(readings.subList(start, readings.size()), random);
        }
        Settings settings = Settings.of("--step", "60s");
        return () -> {
            MachineSorter sorter = new MachineSorter(settings, "m");
            readings.forEach(reading -> sorter.acceptInOrder(reading, this));
        };
    }

    private static Map<String, Double> race(Map<String, Runnable> rivals) {
        Map<String, List<Double>> turns = new LinkedHashMap<>();
        for (int turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
            if (turn == 0) {
                turns.clear();
            }
            rivals.forEach((name, work) ->
                    turns.computeIfAbsent(name, key -> new ArrayList<>()).add(nanosOf(work)));
        }
        Map<String, Double> medians = new LinkedHashMap<>();
        turns.forEach((name, nanos) ->
                medians.put(name, nanos.stream().sorted().toList().get(TURNS / 2)));
        return medians;
    }

    private static double nanosOf(Runnable work) {
        long start = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
        long spent = 0;
        int calls = 0;
        for (; spent < TURN_NANOS; calls++) {
            work.run();
            spent = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start;
        }
        return (double) spent / calls;
    }

    @Override
    public void reading(Reading reading) {
        results++;
    }

    @Override
    public void rejected(BadMessageException cause, @Nullable String machine) {
        throw new FailureException("A message of the benchmark was rejected: " + cause.detail());
    }

    @Override
    public void emit(SeriesEvent event) {
        results++;
    }

    @Override
    public void ignore(String metric, Ignored why) {
        throw new FailureException("A part of the benchmark was ignored as " + why + ".");
    }
}
