package loadcast.app.demo;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import loadcast.app.broker.EmbeddedKafka;
import loadcast.app.cli.RecordFiles;
import loadcast.app.cli.RecordOptions;
import loadcast.app.cli.ScratchFolder;
import loadcast.app.cli.StopSignal;
import loadcast.app.cli.TraceInput;
import loadcast.app.replay.Speed;
import loadcast.app.serve.view.FleetClock;
import loadcast.app.serve.web.WebOptions;
import loadcast.connectors.format.Decoding;
import loadcast.connectors.kafka.KafkaConnectors;
import loadcast.connectors.kafka.KafkaOptions;
import loadcast.core.Durations;
import loadcast.core.Settings;
import loadcast.core.SettingsOptions;
import loadcast.core.UsageException;
import loadcast.job.ForecastJob;
import loadcast.job.ForecastJob.Ending;
import loadcast.job.JobOptions;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "demo",
        description =
                "Run Kafka, the job, a replay and the dashboard in this process, on traces or on a synthetic fleet with the default model and the five papers'.",
        footer = {
            "  loadcast demo",
            "  loadcast demo fleet.csv --once",
            "  loadcast demo bitbrains/ --metrics cpu --models naive,vmwpd --once --forecasts forecasts.jsonl"
        })
public final class DemoCommand implements Callable<Integer> {
    private static final String MODES_TOPIC = "loadcast.modes";
    private static final Duration IDLE_TIMEOUT = Duration.ofSeconds(2);

    @Option(names = "--once", description = "Replay at full speed, drain, print the scores and exit.")
    private boolean once;

    @Option(
            names = "--speed",
            paramLabel = "N|max",
            converter = Speed.Converter.class,
            description = "Times faster than the trace's own clock. Default: one step a second.")
    private @Nullable Speed speed;

    @Mixin
    private WebOptions web = new WebOptions();

    @Mixin
    private SettingsOptions settingsOptions = new SettingsOptions();

    @Mixin
    private RecordOptions records = new RecordOptions();

    @Mixin
    private TraceOptions traces = new TraceOptions();

    @Mixin
    private JobOptions jobOptions = new JobOptions();

    @Mixin
    private KafkaOptions kafkaOptions = new KafkaOptions();

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() throws Exception {
        settingsOptions.checkForFleet();
        if (!once) {
            // A group's slot waits for both. A replay is in order, and at its pace a second is a whole step.
            suggest("--max-disorder", Duration.ZERO);
            suggest("--idle-timeout", IDLE_TIMEOUT);
        }
        jobOptions.check();
        if (records.isAsked() && !once) {
            throw new UsageException("--forecasts and --scores need a demo that ends. Add --once.");
        }
        if (kafkaOptions.startingOffsets() == KafkaOptions.StartingOffsets.LATEST) {
            throw new UsageException("A demo reads its own replay from the start. Leave out --starting-offsets.");
        }
        kafkaOptions.topics().input(); // Refuses several before a long read.
        if (jobOptions.emitFrom().isNow()) {
            throw new UsageException("A demo replays the past, so --emit-from now would hide it all. Give a time.");
        }
        PrintWriter err = spec.commandLine().getErr();
        try (Trace trace = traces.isEmpty()
                ? DemoFleet.trace(settingsOptions, once)
                : TraceInput.read(traces, settingsOptions.metrics(), err)) {
            Settings settings = settingsOptions.settings(trace::step);
            if (!once && traces.isEmpty() && settings.deepMachines() != null) {
                kafkaOptions.outputs().suggestModes(MODES_TOPIC);
            }
            ForecastJob.check(settings, kafkaOptions.topics());
            try (RecordFiles files = records.open()) {
                err.printf(
                        Locale.ROOT,
                        "Forecasting %,d %smachines at a step of %s. Starting Kafka and Flink.%n",
                        trace.machines().size(),
                        traces.isEmpty() ? "synthetic " : "",
                        Durations.format(settings.step()));
                run(trace, settings, files, err);
            }
        }
        return ExitCode.OK;
    }

    /** Sets an option, unless the command line or {@code --config} has. */
    private void suggest(String name, Duration value) throws Exception {
        OptionSpec option = spec.findOption(name);
        if (!spec.commandLine().getParseResult().hasMatchedOption(option)
                && spec.defaultValueProvider().defaultValue(option) == null) {
            option.setValue(value);
        }
    }

    private void run(Trace trace, Settings settings, RecordFiles files, PrintWriter err) throws Exception {
        try (StopSignal stop = new StopSignal();
                Dashboard dashboard = once ? null : dashboard(trace, settings, err);
                ScratchFolder scratch = ScratchFolder.create();
                EmbeddedKafka kafka = EmbeddedKafka.start(EmbeddedKafka.ANY_PORT, scratch.path())) {
            ForecastJob plan = new ForecastJob(
                    settings,
                    new KafkaConnectors(kafka.brokers(), kafkaOptions, Decoding.of(settings.metrics())),
                    jobOptions,
                    once ? Ending.DRAINED : Ending.NEVER);
            Demo demo = new Demo(plan, trace, files, stop, err);
            PrintWriter out = records.tableWriter(spec.commandLine());
            if (dashboard == null) {
                demo.runOnce(scratch.path(), out);
            } else {
                demo.runLive(scratch.path(), dashboard, out);
            }
        }
    }

    /** It starts first, so that a port in use shows at once and the page can be opened while the rest starts. */
    private Dashboard dashboard(Trace trace, Settings settings, PrintWriter err) {
        Speed stepEachSecond = new Speed((double) settings.step().toSeconds());
        return new Dashboard(
                traces.isEmpty() ? FleetClock.Source.SYNTHETIC : FleetClock.Source.REPLAY,
                trace.firstTime(),
                Objects.requireNonNullElse(speed, stepEachSecond),
                kafkaOptions.topics(),
                jobOptions.checkpointInterval(),
                web,
                err);
    }
}
