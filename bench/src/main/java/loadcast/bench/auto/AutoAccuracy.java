package loadcast.bench.auto;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import loadcast.core.model.auto.Gate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "auto-accuracy", description = "The accuracy of auto, as shipped, on the public traces.")
@SuppressWarnings("NullAway.Init") // picocli sets it.
public final class AutoAccuracy implements Runnable {
    @Parameters(paramLabel = "TRACES", description = "The folder of public traces.")
    private Path folder;

    @Option(names = "--horizon", paramLabel = "STEPS", description = "Default: ${DEFAULT-VALUE}.")
    private int horizon = 12;

    @Override
    public void run() {
        PublicTraces traces = new PublicTraces(folder);
        print("shipped", traces.suites(), provider -> Gate.shipped(), horizon);
        print("shipped.strangers", traces.strangers(), provider -> Gate.shipped(), horizon);
    }

    /** Each suite's figures with the gate for its provider, and then those of all. */
    static void print(String name, Map<String, List<Load>> suites, Function<String, Gate> gates, int horizon) {
        List<SuiteScore> scores = new ArrayList<>();
        suites.forEach((suite, loads) ->
                scores.add(SuiteScore.of(loads, gates.apply(loads.get(0).provider()), horizon)
                        .print(name + "." + suite)));
        SuiteScore.over(scores).print(name + ".all");
    }
}
