package loadcast.bench;

import loadcast.bench.auto.AutoAccuracy;
import loadcast.bench.auto.AutoSpeed;
import loadcast.bench.auto.GateTraining;
import loadcast.bench.auto.WarmStart;
import loadcast.bench.backtest.BacktestSpeed;
import loadcast.bench.deep.DeepCosts;
import loadcast.bench.deep.DeepTraining;
import loadcast.bench.formats.FormatSpeed;
import loadcast.bench.papers.Papers;
import loadcast.bench.pipeline.PipelineSpeed;
import loadcast.bench.pipeline.ScaleSpeed;
import loadcast.bench.readers.ReaderSpeed;
import loadcast.bench.serve.ServeSpeed;
import loadcast.bench.vmd.VmdSpeed;
import loadcast.bench.vmwpd.VmwpdAccuracy;
import loadcast.bench.vmwpd.VmwpdSpeed;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** The registry of benchmarks: one line each. */
@Command(
        name = "bench/run",
        description = "Runs one benchmark. Each line of its output is: name value unit.",
        subcommands = {
            PipelineSpeed.class,
            ScaleSpeed.class,
            ServeSpeed.class,
            DeepCosts.class,
            DeepTraining.class,
            VmdSpeed.class,
            BacktestSpeed.class,
            AutoSpeed.class,
            AutoAccuracy.class,
            WarmStart.class,
            GateTraining.class,
            VmwpdSpeed.class,
            VmwpdAccuracy.class,
            Papers.class,
            ReaderSpeed.class,
            FormatSpeed.class,
        })
public final class Bench {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench())
                .setExecutionExceptionHandler(Bench::explain)
                .execute(arguments));
    }

    private static int explain(Exception cause, CommandLine command, ParseResult parsed) throws Exception {
        if (!(cause instanceof UsageException || cause instanceof FailureException)) {
            throw cause;
        }
        command.getErr().println(cause.getMessage());
        return cause instanceof UsageException ? ExitCode.USAGE : ExitCode.SOFTWARE;
    }
}
