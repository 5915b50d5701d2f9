package loadcast.bench.deep;

import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import loadcast.bench.Figures;
import loadcast.bench.Programs;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.deep.DeepModels;
import loadcast.core.deep.Prepared;
import loadcast.core.deep.Preprocessor;
import loadcast.core.deep.Windows;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.core.slot.Row;
import loadcast.core.slot.Slot;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Both sides take whole steps at the default sizes, and report the thread CPU time of their fastest round. */
@Command(name = "deep-training", description = "Each deep model's training rate, beside the same network in PyTorch.")
public final class DeepTraining implements Runnable {
    private static final int STEPS = 40;
    private static final int ROUNDS = 5;

    @Option(names = "--python", paramLabel = "PROGRAM", description = "A Python that has torch. Default: no peer.")
    private @Nullable String python;

    @Override
    public void run() {
        Map<String, Double> peer = python == null ? Map.of() : peerRates(python);
        Arrays.stream(ModelKind.values()).filter(ModelKind::isDeep).forEach(model -> {
            double rate = rate(model);
            Figures.print(model.id(), rate, "examples/s");
            Double peerRate = peer.get(model.id());
            if (peerRate != null) {
                Figures.print(model.id() + ".pytorch", peerRate, "examples/s");
                Figures.print(model.id() + ".speedup", rate / peerRate, "ratio");
            }
        });
    }

    private static Settings settings(ModelKind model) {
        return Settings.of("--step", "1m", "--deep-machines", "m", "--models", model.id());
    }

    private static Map<String, Double> peerRates(String python) {
        Settings settings = settings(ModelKind.LSTM);
        List<Object> command = List.of(
                python,
                Programs.root().resolve("bench/deep.py"),
                settings.deep().batchSize(),
                settings.deep().window(),
                settings.horizon());
        return Programs.run(command.stream().map(String::valueOf).toList())
                .output()
                .lines()
                .map(line -> line.split(" ", -1))
                .collect(Collectors.toMap(words -> words[0], words -> Double.parseDouble(words[1])));
    }

    private static double rate(ModelKind model) {
        Settings settings = settings(model);
        List<Prepared> slots = noise(settings, STEPS * settings.deep().batchSize());
        long fastest = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            long started = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            var unused = DeepModels.find().fit(model, new ModelContext(settings, round), slots, 1);
            fastest = Math.min(fastest, ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - started);
        }
        return slots.size() * 1e9 / (double) fastest;
    }

    private static List<Prepared> noise(Settings settings, int length) {
        Random random = new Random(1);
        Windows windows = new Windows(settings);
        Preprocessor preprocessor = new Preprocessor(settings, "m", "cpu", false);
        List<Prepared> slots = new ArrayList<>();
        for (int index = 0; index < length; index++) {
            Slot slot = new Slot("m", "cpu", index, random.nextFloat(100), Labels.NONE);
            float[] sixths = new float[Row.SIXTHS];
            Arrays.fill(sixths, slot.mean());
            Row row = new Row("m", index, List.of(new Row.Member(slot, sixths)), List.of());
            windows.observe(row, window -> slots.add(preprocessor.prepare(window)));
        }
        return slots;
    }
}
