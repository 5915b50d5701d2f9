package loadcast.bench.auto;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loadcast.bench.Figures;
import loadcast.bench.Programs;
import loadcast.core.FailureException;
import loadcast.core.model.auto.Gate;
import loadcast.neural.gate.Example;
import loadcast.neural.gate.GateTrainer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "gate", description = "Trains the gate of auto, writes its weights and scores it.")
@SuppressWarnings("NullAway.Init") // picocli sets it.
public final class GateTraining implements Runnable {
    private static final int HORIZON = 12;

    @Parameters(paramLabel = "TRACES", description = "The folder of public traces.")
    private Path folder;

    @Option(names = "--out", paramLabel = "FILE", description = "Default: the weights that ship, in core.")
    private Path out = Programs.root().resolve("core/src/main/resources/loadcast/core/model/auto/gate.bin");

    @Option(names = "--steps", paramLabel = "N", description = "Batches to train on. Default: ${DEFAULT-VALUE}.")
    private int steps = 40_000;

    @Option(
            names = "--held-out-steps",
            paramLabel = "N",
            description = "Also score each provider with a gate trained on this many batches from the others.")
    private int heldOutSteps;

    @Option(names = "--seed", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Override
    public void run() {
        PublicTraces traces = new PublicTraces(folder);
        Map<String, List<Load>> suites = traces.suites();
        List<Load> real = traces.forTraining();
        System.err.println("Drawing examples from " + real.size() + " real series and from made-up ones.");
        Curriculum curriculum = new Curriculum(real, seed);
        Gate gate = train("gate", curriculum.without(""), steps);
        try {
            Files.write(out, gate.bytes());
        } catch (IOException e) {
            throw new FailureException("Could not write " + out + ". Give another --out.", e);
        }
        AutoAccuracy.print("gate", suites, provider -> gate, HORIZON);
        AutoAccuracy.print("gate.strangers", traces.strangers(), provider -> gate, HORIZON);
        if (heldOutSteps > 0) {
            Map<String, Gate> gates = new HashMap<>(Map.of("alibaba", gate));
            AutoAccuracy.print(
                    "held-out",
                    suites,
                    provider -> gates.computeIfAbsent(
                            provider, left -> train("without-" + left, curriculum.without(left), heldOutSteps)),
                    HORIZON);
        }
    }

    private Gate train(String name, List<Example> examples, int batches) {
        Figures.print(name + ".examples", examples.size(), "origins");
        GateTrainer trainer = new GateTrainer(examples, seed);
        Figures.print(name + ".loss", trainer.train(batches), "loss");
        return trainer.gate();
    }
}
