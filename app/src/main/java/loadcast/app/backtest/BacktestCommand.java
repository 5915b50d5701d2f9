package loadcast.app.backtest;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import loadcast.app.cli.ProgressLine;
import loadcast.app.cli.RecordFiles;
import loadcast.app.cli.RecordOptions;
import loadcast.app.cli.StopSignal;
import loadcast.app.cli.TraceInput;
import loadcast.app.report.Report;
import loadcast.app.report.ReportFolder;
import loadcast.app.report.evaluation.Evaluation;
import loadcast.app.report.evaluation.MetricResult;
import loadcast.app.report.evaluation.Scoring;
import loadcast.core.SettingsOptions;
import loadcast.core.UsageException;
import loadcast.replay.trace.Trace;
import loadcast.replay.trace.TraceOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "backtest",
        description = "Run the models on recorded traces, and say how well they would have forecast.",
        footer = {
            "  loadcast backtest fleet.csv --out report",
            "  loadcast backtest --prometheus http://localhost:9090 --since 14d --out report",
            "  loadcast backtest bitbrains/ --metrics cpu --models auto,ewma,vmwpd --score-from 2d --out report",
            "  loadcast backtest fleet.csv --horizon 24 --forecasts - | head -1"
        })
public final class BacktestCommand implements Runnable {
    private static final int MAX_PARALLELISM = 1_024;

    @Option(names = "--out", paramLabel = "DIR", description = "Write a report here: one HTML page, and CSV files.")
    private @Nullable Path out;

    @Option(names = "--parallelism", paramLabel = "N", description = "Machines to run at once. Default: one a core.")
    private int parallelism = Runtime.getRuntime().availableProcessors();

    @Mixin
    private ScoreFromOption scoreFrom = new ScoreFromOption();

    @Mixin
    private SettingsOptions settingsOptions = new SettingsOptions();

    @Mixin
    private RecordOptions records = new RecordOptions();

    @Mixin
    private TraceOptions traces = new TraceOptions();

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    @Override
    public void run() {
        settingsOptions.checkForFleet();
        scoreFrom.check(traces);
        if (parallelism < 1 || parallelism > MAX_PARALLELISM) {
            throw new UsageException("--parallelism must be from 1 to " + MAX_PARALLELISM + ".");
        }
        ReportFolder folder = out == null ? null : ReportFolder.claim(out);
        PrintWriter err = spec.commandLine().getErr();
        try (Trace trace = TraceInput.read(traces, settingsOptions.metrics(), err)) {
            Scoring scoring =
                    new Scoring(settingsOptions.settings(trace::step), scoreFrom.in(trace, traces), folder != null);
            Backtest backtest = new Backtest(scoring, trace, parallelism);
            Results results = evaluate(backtest, scoring, trace.readings(), err);
            LeaderboardText.print(
                    scoring,
                    Stream.concat(results.machines().stream(), results.groups().stream())
                            .toList(),
                    records.tableWriter(spec.commandLine()));
            if (folder != null) {
                Report report = new Report(scoring, trace, results.machines());
                try (ProgressLine progress = new ProgressLine(err, "Plotting", "machines")) {
                    backtest.plot(report.examplesByMachine(), progress);
                }
                err.println("Report: " + folder.write(report));
            }
        }
    }

    private record Results(List<MetricResult> machines, List<MetricResult> groups) {}

    private Results evaluate(Backtest backtest, Scoring scoring, long readings, PrintWriter err) {
        try (RecordFiles files = records.open();
                ChangeFile changes = new ChangeFile();
                StopSignal stop = new StopSignal()) {
            Evaluation machines;
            try (ProgressLine progress = new ProgressLine(err, "Forecasting", "samples")) {
                machines = backtest.run(files, changes, done -> {
                    stop.throwIfRaised();
                    progress.update(done, readings);
                });
            }
            try (ProgressLine progress = new ProgressLine(err, "Forecasting groups", "series")) {
                GroupPass groups = new GroupPass(scoring, changes, files, stop);
                return new Results(machines.results(), groups.run(parallelism, backtest::someLabels, progress));
            }
        }
    }
}
