package loadcast.app.run;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import loadcast.app.cli.ProgressLine;
import loadcast.app.cli.ScratchFolder;
import loadcast.app.cli.StopSignal;
import loadcast.connectors.kafka.JobMetrics;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.connectors.kafka.TopicEnds;
import loadcast.job.ForecastJob;
import loadcast.job.ForecastJob.Ending;
import loadcast.job.PlanOptions;
import org.apache.kafka.common.TopicPartition;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "run",
        description = "Run the job in this process, resuming where it last stopped.",
        footer = {
            "  loadcast run --bootstrap-servers localhost:9092 --step 60s",
            "  loadcast run --bootstrap-servers localhost:9092 --step 5m --metrics cpu --until-end"
        })
public final class RunCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofMillis(250);

    @Mixin
    private PlanOptions options = new PlanOptions();

    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description = "Folder for checkpoints and savepoints. Default: ${DEFAULT-VALUE}.")
    private Path stateDir = Path.of("loadcast-state");

    @Option(names = "--until-end", description = "Stop, with a savepoint, once past the input that is there now.")
    private boolean untilEnd;

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public Integer call() throws Exception {
        ForecastJob plan = options.plan(untilEnd ? Ending.STOPPED : Ending.NEVER);
        try (TopicAdmin admin = new TopicAdmin(plan.kafka().brokers())) {
            List<String> inputs = plan.kafka().prepare(admin);
            try (StateFolder state = new StateFolder(stateDir)) {
                state.bindTo(admin.ids(inputs));
                run(plan, state, inputs, new BrokerWatch(admin, untilEnd));
            }
        }
        return ExitCode.OK;
    }

    private void run(ForecastJob plan, StateFolder state, List<String> inputs, BrokerWatch broker) throws Exception {
        Map<TopicPartition, Long> ends =
                untilEnd ? TopicEnds.of(plan.kafka().brokers(), inputs.toArray(String[]::new)) : Map.of();
        PrintWriter err = spec.commandLine().getErr();
        try (StopSignal stop = new StopSignal();
                ScratchFolder scratch = ScratchFolder.create();
                LocalJob job = new LocalJob(plan, state, scratch.path())) {
            err.println(job.resumedFrom().map(path -> "Resuming from " + path).orElse("Starting with no state")
                    + ". Reading " + String.join(", ", inputs) + ", writing "
                    + plan.kafka().options().topics().forecasts()
                    + ". Ctrl-C stops.");
            watch(job, new EndWatch(job, ends), broker, stop);
            if (stop.isRaised()) {
                if (job.metrics().total(JobMetrics.MESSAGES) == 0 && !job.isRunning()) {
                    err.println("Stopped before reading anything. The state is as it was.");
                    return;
                }
                err.println("Saving state. A second Ctrl-C quits at once, back to the last checkpoint.");
            }
            Path savepoint = job.stop();
            err.println(job.summary() + " State is saved in " + savepoint + ".");
        }
    }

    private void watch(LocalJob job, EndWatch end, BrokerWatch broker, StopSignal stop) throws Exception {
        try (ProgressLine progress = new ProgressLine(spec.commandLine().getErr(), "Forecasting", "messages")) {
            while (!job.isFinished() && !(untilEnd && end.isReached()) && !stop.await(POLL)) {
                long read = job.metrics().total(JobMetrics.MESSAGES);
                progress.update(read, untilEnd ? read + end.remaining() : 0);
                broker.check(read, progress);
                job.poll(progress);
            }
            job.reportLastWarnings(progress);
        }
    }
}
