package loadcast.app;

import java.io.PrintWriter;
import java.util.concurrent.CancellationException;
import loadcast.app.backtest.BacktestCommand;
import loadcast.app.broker.BrokerCommand;
import loadcast.app.cli.LineFile;
import loadcast.app.demo.DemoCommand;
import loadcast.app.replay.ReplayCommand;
import loadcast.app.run.RunCommand;
import loadcast.app.serve.ServeCommand;
import loadcast.app.tune.TuneCommand;
import loadcast.connectors.kafka.Refusals;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import loadcast.core.cli.ConfigFile;
import loadcast.core.cli.Parsing;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configurator;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** Parses the command line, runs a command, and turns its failure into one line and an exit status. */
@Command(
        name = "loadcast",
        description = "Forecasts the load of every machine in a fleet.",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        sortOptions = false,
        abbreviateSynopsis = true,
        usageHelpWidth = 110,
        footerHeading = "%nExamples:%n",
        footer = {"  loadcast demo", "  loadcast backtest fleet.csv", "  loadcast run --help"},
        subcommands = {
            DemoCommand.class,
            BacktestCommand.class,
            TuneCommand.class,
            ReplayCommand.class,
            RunCommand.class,
            ServeCommand.class,
            BrokerCommand.class
        })
public final class Main {
    private static final int INTERRUPTED = 130;

    @Mixin
    private ConfigFile config = new ConfigFile();

    private boolean verbose;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show Flink's and Kafka's logs.")
    void setVerbose(boolean verbose) {
        this.verbose = verbose;
        if (verbose) {
            Configurator.setRootLevel(Level.INFO);
        }
    }

    public static void main(String[] arguments) {
        System.exit(commandLine().execute(arguments));
    }

    public static CommandLine commandLine() {
        Main main = new Main();
        return Parsing.of(main, main.config)
                .setParameterExceptionHandler((wrong, arguments) -> reportUsage(wrong))
                .setExecutionExceptionHandler((failure, command, parsed) -> main.report(failure, command.getErr()));
    }

    private static int reportUsage(ParameterException wrong) {
        CommandLine command = wrong.getCommandLine();
        if (command.getParent() == null
                && command.getParseResult().originalArgs().isEmpty()) {
            command.usage(command.getErr());
            return ExitCode.USAGE;
        }
        command.getErr().println(Parsing.explain(wrong));
        return ExitCode.USAGE;
    }

    private int report(Throwable failure, PrintWriter err) {
        if (verbose) {
            failure.printStackTrace(err);
        }
        for (Throwable cause = failure; ; cause = cause.getCause()) {
            if (cause instanceof UsageException || cause instanceof FailureException) {
                err.println(cause.getMessage());
                return cause instanceof UsageException ? ExitCode.USAGE : ExitCode.SOFTWARE;
            }
            if (cause instanceof LineFile.ReaderGoneException) {
                return ExitCode.OK;
            }
            if (cause instanceof CancellationException) {
                err.println("Interrupted.");
                return INTERRUPTED;
            }
            if (cause.getCause() == null) {
                String fix = cause instanceof OutOfMemoryError
                        ? "Give it more memory, as with LOADCAST_OPTS=-Xmx8g."
                        : "Run it again with --verbose for the details.";
                err.println(Refusals.of(failure)
                        .map(Throwable::getMessage)
                        .orElse("loadcast failed: " + cause + ". " + fix));
                return ExitCode.SOFTWARE;
            }
        }
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return Parsing.version(Main.class);
        }
    }
}
