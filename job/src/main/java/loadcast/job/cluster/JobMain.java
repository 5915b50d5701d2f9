package loadcast.job.cluster;

import java.util.Optional;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import loadcast.core.cli.ConfigFile;
import loadcast.core.cli.Parsing;
import loadcast.job.ForecastJob;
import loadcast.job.PlanOptions;
import org.apache.flink.client.program.ProgramParametrizationException;
import org.apache.flink.runtime.client.JobInitializationException;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.SerializedThrowable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** The main class of {@code loadcast-job.jar}. It never exits the JVM, which in application mode is the JobManager's. */
@Command(
        name = "flink run loadcast-job.jar",
        description = "Run the job on a Flink cluster.",
        mixinStandardHelpOptions = true,
        versionProvider = JobMain.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 110,
        footerHeading = "%nExamples:%n",
        footer = {
            "  flink run -d loadcast-job.jar --bootstrap-servers kafka:9092 --step 60s",
            "  flink run -d -p 8 -s SAVEPOINT loadcast-job.jar --config loadcast.conf"
        })
public final class JobMain {
    @Mixin
    private PlanOptions options = new PlanOptions();

    @Option(
            names = "--resume",
            description =
                    "Start from the newest checkpoint or savepoint in Flink's directories for them, if there is one."
                            + " They must be this job's alone.")
    private boolean resume;

    @Mixin
    private ConfigFile config = new ConfigFile();

    public static CommandLine commandLine() {
        JobMain main = new JobMain();
        return Parsing.of(main, main.config);
    }

    public static void main(String[] arguments) throws Exception {
        CommandLine command = commandLine();
        // Flink's client prints the message of a ProgramParametrizationException alone, and a trace for any other.
        try {
            if (!CommandLine.printHelpIfRequested(command.parseArgs(arguments))) {
                command.<JobMain>getCommand().submit();
            }
        } catch (ParameterException wrong) {
            throw new ProgramParametrizationException(Parsing.explain(wrong));
        } catch (Exception failure) {
            throw new ProgramParametrizationException(explain(failure).orElseThrow(() -> failure));
        }
    }

    private void submit() throws Exception {
        options.brokerOptions().refuseInlineSecrets();
        ForecastJob job = options.plan(ForecastJob.Ending.NEVER);
        StreamExecutionEnvironment flink = StreamExecutionEnvironment.getExecutionEnvironment();
        flink.configure(ClusterSettings.checked(flink.getConfiguration()));
        if (resume) {
            flink.configure(ClusterSettings.resuming(flink.getConfiguration()));
        }
        job.addTo(flink);
        try (TopicAdmin admin = new TopicAdmin(job.kafka().brokers())) {
            job.kafka().prepare(admin);
        }
        flink.execute();
    }

    /** One line, if the failure is of a kind that the user can act on. */
    private static Optional<String> explain(Throwable failure) {
        boolean neverStarted = false;
        Throwable cause = failure;
        while (true) {
            cause = SerializedThrowable.get(cause, JobMain.class.getClassLoader());
            if (cause instanceof UsageException || cause instanceof FailureException) {
                return Optional.ofNullable(cause.getMessage());
            }
            neverStarted |= cause instanceof JobInitializationException;
            if (cause.getCause() == null) {
                return neverStarted
                        ? Optional.of("Flink could not start the job: " + cause.getMessage())
                        : Optional.empty();
            }
            cause = cause.getCause();
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return Parsing.version(JobMain.class);
        }
    }
}
