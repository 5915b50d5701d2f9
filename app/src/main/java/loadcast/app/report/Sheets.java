package loadcast.app.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import loadcast.app.report.CsvSheet.Rows;
import loadcast.app.report.evaluation.Figures;
import loadcast.app.report.evaluation.SeriesResult;
import loadcast.app.report.evaluation.Standing;
import loadcast.app.report.statistics.Friedman;
import loadcast.core.model.Leads;
import loadcast.core.score.Errors;

/** The page's figures as CSV, for every metric and every series. */
final class Sheets {
    private static final String ERRORS = "count,mae,mse,rmse,mape,r2,nrmse,nmae,skill,coverage";
    private static final String FIGURES =
            ERRORS + ",horizon_" + ERRORS.replace(",", ",horizon_") + ",pinball,under_p10,under_p99,under_peak";

    static final List<CsvSheet> ALL = List.of(
            new CsvSheet(
                    "leaderboard.csv",
                    "metric,model,series,series_better,series_worse," + FIGURES + ",microseconds_per_sample",
                    Sheets::leaderboard),
            new CsvSheet("series.csv", "machine,metric,model," + FIGURES, Sheets::series),
            new CsvSheet("horizon.csv", "metric,model,steps_ahead,relative_mae", Sheets::horizon),
            new CsvSheet(
                    "ranks.csv",
                    "metric,model,mean_rank,series,chi_squared,f,p_value,critical_difference",
                    Sheets::ranks),
            new CsvSheet("worth.csv", "metric,provisioned_by,headroom,overloaded,unused,saved_by_first", Sheets::worth),
            new CsvSheet("headroom.csv", "metric,provisioned_by,headroom,overloaded,unused", Sheets::headroom),
            new CsvSheet(
                    "input.csv",
                    InputRow.FAULTS.stream()
                            .map(InputRow.Count::id)
                            .collect(Collectors.joining(",", "machine,metric,observed_slots,longest_gap,", "")),
                    Sheets::input));

    private Sheets() {}

    private static void leaderboard(Report report, Rows rows) {
        for (Finding finding : report.findings()) {
            for (Standing row : finding.metric().leaderboard()) {
                List<Object> cells =
                        cells(row.figures(), finding.name(), row.model(), row.series(), row.better(), row.worse());
                cells.add(row.microsPerSample());
                rows.add(cells.toArray());
            }
        }
    }

    private static void series(Report report, Rows rows) {
        for (Finding finding : report.findings()) {
            for (SeriesResult series : finding.metric().series()) {
                for (Standing row : finding.metric().leaderboard()) {
                    Figures figures = series.byModel().get(row.model());
                    if (figures != null) {
                        rows.add(cells(figures, series.machine(), series.metric(), row.model())
                                .toArray());
                    }
                }
            }
        }
    }

    private static List<Object> cells(Figures figures, Object... first) {
        List<Object> cells = new ArrayList<>(List.of(first));
        for (Errors e : List.of(figures.next(), figures.horizon())) {
            cells.add(e.count());
            cells.add(new double[] {
                e.mae(), e.mse(), e.rmse(), e.mape(), e.r2(), e.nrmse(), e.nmae(), e.skill(), e.coverage()
            });
        }
        cells.add(new double[] {figures.pinball(), figures.under10(), figures.under99(), figures.underPeak()});
        return cells;
    }

    private static void horizon(Report report, Rows rows) {
        Leads leads = report.scoring().leads();
        for (Finding finding : report.findings()) {
            for (Standing row : finding.metric().leaderboard()) {
                for (int k = 0; k < leads.count(); k++) {
                    rows.add(finding.name(), row.model(), leads.steps(k), row.errorByLead()[k]);
                }
            }
        }
    }

    private static void ranks(Report report, Rows rows) {
        for (Finding finding : report.findings()) {
            finding.ranks().ifPresent(ranks -> {
                Friedman test = ranks.test();
                double[] outcome = {
                    test.chiSquared(), test.f(), test.pValue(), test.criticalDifference(Finding.Ranks.ALPHA)
                };
                for (int i : test.order()) {
                    rows.add(finding.name(), ranks.models().get(i), test.meanRanks()[i], test.dataSets(), outcome);
                }
            });
        }
    }

    private static void worth(Report report, Rows rows) {
        for (Finding finding : report.findings()) {
            finding.worth()
                    .ifPresent(worth -> worth.rows()
                            .forEach(row -> rows.add(
                                    finding.name(),
                                    row.name(),
                                    row.point().headroom(),
                                    row.point().overloaded(),
                                    row.point().unused(),
                                    worth.saving(row))));
        }
    }

    private static void headroom(Report report, Rows rows) {
        for (Finding finding : report.findings()) {
            for (Worth.Row row : finding.worth().map(Worth::rows).orElse(List.of())) {
                row.tradeOff()
                        .points()
                        .forEach(at ->
                                rows.add(finding.name(), row.name(), at.headroom(), at.overloaded(), at.unused()));
            }
        }
    }

    private static void input(Report report, Rows rows) {
        for (InputRow row : report.input()) {
            List<Object> cells = new ArrayList<>(List.of(
                    row.machine(),
                    row.metric(),
                    row.input().observed(),
                    row.input().longestGap()));
            InputRow.FAULTS.forEach(count -> cells.add(count.of().applyAsLong(row)));
            rows.add(cells.toArray());
        }
    }
}
