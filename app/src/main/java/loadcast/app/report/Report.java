package loadcast.app.report;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import loadcast.app.report.evaluation.MetricResult;
import loadcast.app.report.evaluation.Scoring;
import loadcast.core.Metrics;
import loadcast.replay.trace.Trace;

/** All that a backtest found. Feed its {@link #examplesByMachine}, then hand it to a {@link ReportFolder}. */
public final class Report {
    /** Further metrics are in the CSV files alone, so that the page stays small. */
    private static final int MOST_METRICS_ON_PAGE = 12;

    private final Scoring scoring;
    private final Trace trace;
    private final List<Finding> findings;
    private final List<InputRow> input;

    public Report(Scoring scoring, Trace trace, List<MetricResult> metrics) {
        this.scoring = scoring;
        this.trace = trace;
        findings = metrics.stream()
                .filter(metric -> !metric.leaderboard().isEmpty())
                .sorted(Comparator.comparing((MetricResult metric) -> !Metrics.isCpuOrMemory(metric.name()))
                        .thenComparingInt(metric -> -metric.series().size()))
                .map(metric -> Finding.of(metric, scoring))
                .toList();
        input = InputRow.of(metrics, trace.skipped());
    }

    /** The series that the page plots. Each must be given the stretches of its machine. */
    public Map<String, List<Example>> examplesByMachine() {
        return findingsOnPage().stream()
                .flatMap(finding -> finding.examples().stream())
                .collect(Collectors.groupingBy(example -> example.series().machine()));
    }

    Scoring scoring() {
        return scoring;
    }

    Trace trace() {
        return trace;
    }

    /** CPU and memory first, then the metrics that most machines have. */
    List<Finding> findings() {
        return findings;
    }

    List<Finding> findingsOnPage() {
        return findings.subList(0, Math.min(findings.size(), MOST_METRICS_ON_PAGE));
    }

    List<InputRow> input() {
        return input;
    }
}
