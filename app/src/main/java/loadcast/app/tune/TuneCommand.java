package loadcast.app.tune;

import static loadcast.core.UsageException.require;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import loadcast.app.cli.ProgressLine;
import loadcast.app.cli.StopSignal;
import loadcast.app.cli.TraceInput;
import loadcast.core.Settings;
import loadcast.core.SettingsOptions;
import loadcast.core.UsageException;
import loadcast.core.model.ModelKind;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "tune",
        description = "Search a deep model's settings on one series of a trace, and write them as an options file.",
        footer = {"  loadcast tune fleet.csv --model som-attention-lstm --machines web-1 --out tuned.properties"})
public final class TuneCommand implements Runnable {
    private static final int LEAST_SLOTS = 150;
    private static final int MOST_SLOTS = 100_000;
    private static final int MOST_TRIALS = 10_000;

    @Option(names = "--model", paramLabel = "MODEL", required = true, description = "The deep model to tune.")
    private String model = "";

    @Option(
            names = "--metric",
            paramLabel = "NAME",
            description = "The metric to forecast. Default: the only one in --metrics, or else cpu.")
    private @Nullable String metric;

    @Option(names = "--out", paramLabel = "FILE", description = "Where to write. Default: MODEL.properties.")
    private @Nullable Path out;

    @Option(names = "--slots", paramLabel = "N", description = "Newest slots to tune on. Default: ${DEFAULT-VALUE}.")
    private int slots = 1_500;

    @Option(
            names = "--trials",
            paramLabel = "N",
            description = "Candidates in each search, each a run of the model. Default: ${DEFAULT-VALUE}.")
    private int trials = 32;

    @Mixin
    private SettingsOptions settingsOptions = new SettingsOptions();

    @Mixin
    private TraceOptions traces = new TraceOptions();

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public void run() {
        String id = deepModel();
        require(
                !spec.commandLine().getParseResult().hasMatchedOption("--models"),
                "tune runs only the model in --model. Leave --models out.");
        spec.findOption("--models").setValue(List.of(id));
        OptionSpec deepMachines = spec.findOption("--deep-machines");
        if (deepMachines.getValue() == null) {
            deepMachines.setValue(Pattern.compile(".*", Pattern.DOTALL));
        }
        settingsOptions.check();
        require(
                slots >= LEAST_SLOTS && slots <= MOST_SLOTS,
                "--slots must be from " + LEAST_SLOTS + " to " + MOST_SLOTS + ".");
        require(
                trials >= Tuner.POPULATION && trials <= MOST_TRIALS,
                "--trials must be from " + Tuner.POPULATION + " to " + MOST_TRIALS + ".");
        OptionsFile file = new OptionsFile(out != null ? out : Path.of(id + ".properties"));
        file.check();

        PrintWriter err = spec.commandLine().getErr();
        Settings settings;
        Recording recording;
        try (Trace trace = TraceInput.read(traces, settingsOptions.metrics(), err)) {
            settings = settingsOptions.settings(trace::step);
            recording = firstUsable(settings, trace);
        }
        err.println("Tuning " + id + " on " + recording.windows().size() + " slots of " + recording + ".");
        String text = OptionsFile.text(tune(settings, recording, err));
        spec.commandLine().getOut().print(text);
        spec.commandLine().getOut().flush();
        file.write(text);
        err.println("Options: " + file.path() + ". Pass it to --config.");
    }

    private String deepModel() {
        List<String> deep = Arrays.stream(ModelKind.values())
                .filter(ModelKind::isDeep)
                .map(ModelKind::id)
                .toList();
        return deep.stream()
                .filter(model.strip()::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new UsageException("'" + model + "' in --model is not a deep model, and only those"
                        + " have searches. Choose from: " + String.join(", ", deep) + "."));
    }

    private Recording firstUsable(Settings settings, Trace trace) {
        Set<String> metrics = settings.metrics();
        String name = Objects.requireNonNullElse(
                metric, metrics.size() == 1 ? metrics.iterator().next() : "cpu");
        List<String> machines =
                trace.machines().stream().filter(settings::isDeepMachine).toList();
        require(!machines.isEmpty(), "--deep-machines matches no machine of the trace. It must match a whole name.");
        for (String machine : machines) {
            Recording recording = Recording.of(settings, trace, machine, name, slots);
            if (recording.windows().size() >= LEAST_SLOTS && Tuner.canJudgeBy(recording, settings.horizon())) {
                return recording;
            }
        }
        throw new UsageException("No machine has " + LEAST_SLOTS + " slots of " + name + " that vary toward their end."
                + " Give a longer trace, or another --metric, --step or choice of machines.");
    }

    private Tuner.Result tune(Settings settings, Recording recording, PrintWriter err) {
        try (StopSignal stop = new StopSignal();
                ProgressLine progress = new ProgressLine(err, "Tuning", "slots")) {
            return new Tuner(settings, recording, trials, (done, planned) -> {
                        stop.throwIfRaised();
                        progress.update(done, planned);
                    })
                    .run();
        }
    }
}
