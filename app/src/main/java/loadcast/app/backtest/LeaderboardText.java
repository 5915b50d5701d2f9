package loadcast.app.backtest;

import static loadcast.app.cli.TextTable.quantity;
import static loadcast.app.cli.TextTable.ratio;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Function;
import loadcast.app.cli.TextTable;
import loadcast.app.report.evaluation.Figures;
import loadcast.app.report.evaluation.MetricResult;
import loadcast.app.report.evaluation.Scoring;
import loadcast.app.report.evaluation.Standing;
import loadcast.core.Durations;
import loadcast.core.score.Errors;

/** The leaderboard for the terminal. */
final class LeaderboardText {
    private LeaderboardText() {}

    static void print(Scoring scoring, List<MetricResult> metrics, PrintWriter out) {
        int horizon = scoring.settings().horizon();
        out.println("One step (" + Durations.format(scoring.settings().step()) + ") ahead");
        table(metrics, Figures::next).print(out);
        if (horizon > 1) {
            out.printf("%n1 to %d steps ahead%n", horizon);
            table(metrics, Figures::horizon).print(out);
        }
        out.println();
        out.println(
                "Errors are medians over the series that change. Skill is 1 - the geometric mean of MAE / the last");
        out.println("value's MAE: above 0 beats the last value. Coverage is the mean share under the 0.9 quantile.");
        out.flush();
    }

    private static TextTable table(List<MetricResult> metrics, Function<Figures, Errors> span) {
        TextTable table = new TextTable(
                2, "metric model series skill mae mse rmse mape r2 nrmse nmae coverage us/sample".split(" ", -1));
        for (MetricResult metric : metrics) {
            for (Standing standing : metric.leaderboard()) {
                Errors errors = span.apply(standing.figures());
                table.add(
                        metric.name(),
                        standing.model(),
                        Integer.toString(standing.series()),
                        ratio(errors.skill()),
                        quantity(errors.mae()),
                        quantity(errors.mse()),
                        quantity(errors.rmse()),
                        quantity(errors.mape()),
                        ratio(errors.r2()),
                        ratio(errors.nrmse()),
                        ratio(errors.nmae()),
                        ratio(errors.coverage()),
                        quantity(standing.microsPerSample()));
            }
        }
        return table;
    }
}
