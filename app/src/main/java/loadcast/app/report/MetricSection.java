package loadcast.app.report;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.summary;
import static loadcast.app.report.Blocks.Column.figures;
import static loadcast.app.report.Blocks.note;
import static loadcast.app.report.Blocks.panel;
import static loadcast.app.report.Words.count;
import static loadcast.app.report.Words.fixed;
import static loadcast.app.report.Words.percent;
import static loadcast.app.report.Words.quantity;

import j2html.tags.DomContent;
import j2html.tags.specialized.SectionTag;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import loadcast.app.report.Blocks.Column;
import loadcast.app.report.chart.Axis;
import loadcast.app.report.chart.Plot;
import loadcast.app.report.chart.RankDiagram;
import loadcast.app.report.evaluation.Scoring;
import loadcast.app.report.evaluation.SeriesResult;
import loadcast.app.report.evaluation.Standing;
import loadcast.app.report.statistics.Friedman;
import loadcast.core.Durations;
import loadcast.core.model.Leads;
import loadcast.core.score.Errors;

/** The evidence for one metric. */
record MetricSection(Finding finding, Scoring scoring) {
    static final int CHART_WIDTH = 520;
    static final int CHART_HEIGHT = 250;

    private static final int BINS_EACH_SIDE = 20;

    DomContent draw(String anchor) {
        SectionTag section =
                section(h2(Blocks.name(finding.name())), leaderboard()).withId(anchor);
        if (!finding.changing().isEmpty()) {
            section.with(div(byLead(), bySeries()).withClass("pair"));
            finding.worth().ifPresent(worth -> section.with(new WorthPanel(worth, scoring).draw()));
            section.with(new StretchPanel(finding, scoring).draw());
            finding.ranks().ifPresent(ranks -> section.with(ranks(ranks)));
        }
        return section;
    }

    private List<Standing> standings() {
        return finding.metric().leaderboard();
    }

    private DomContent key(Standing row) {
        return Blocks.key(Blocks.colour(row.model(), scoring), row.model());
    }

    private DomContent leaderboard() {
        List<Column<Standing>> horizon = errorColumns(row -> row.figures().horizon());
        horizon.addAll(List.of(
                figures("Peak held", row -> percent(row.figures().underPeak(), 1)),
                figures("µs a sample", row -> fixed(row.microsPerSample(), 1))));
        List<Column<Standing>> bounds = List.of(
                Column.names("Model", this::key),
                figures("Pinball loss", row -> fixed(row.figures().pinball(), 3)),
                figures("Under 0.1", row -> percent(row.figures().under10(), 1)),
                figures("Under 0.9", row -> percent(row.figures().horizon().coverage(), 1)),
                figures("Under 0.99", row -> percent(row.figures().under99(), 1)));
        return panel(
                "Leaderboard, over the whole horizon",
                Blocks.table(standings(), horizon),
                note(
                        "Each series that changes counts once. Skill is the share of the last value's error that a model removes,"
                                + " from the geometric mean over series. Errors are medians over series. Coverage is the"
                                + " mean share of values at or under the 0.9 quantile, and should be 90%. A model that ran"
                                + " on fewer series comes last, and its figures cannot be compared with the others'."),
                details(
                        summary("One step ahead"),
                        Blocks.table(
                                standings(), errorColumns(row -> row.figures().next()))),
                details(
                        summary("Quantiles"),
                        Blocks.table(standings(), bounds),
                        note(
                                "Pinball loss is twice the mean at 0.1, 0.5 and 0.9, over the last value's MAE. Lower is better.")));
    }

    private List<Column<Standing>> errorColumns(Function<Standing, Errors> of) {
        return new ArrayList<>(List.of(
                Column.names("Model", this::key),
                figures("Series", row -> count(row.series())),
                figures("Skill", row -> percent(of.apply(row).skill(), 1)),
                figures("MAE", row -> quantity(of.apply(row).mae())),
                figures("MSE", row -> quantity(of.apply(row).mse())),
                figures("RMSE", row -> quantity(of.apply(row).rmse())),
                figures("MAPE", row -> percent(of.apply(row).mape() / 100, 1)),
                figures("R²", row -> fixed(of.apply(row).r2(), 3)),
                figures("NRMSE", row -> fixed(of.apply(row).nrmse(), 3)),
                figures("NMAE", row -> fixed(of.apply(row).nmae(), 3)),
                figures("Coverage", row -> percent(of.apply(row).coverage(), 1))));
    }

    private DomContent byLead() {
        Leads leads = scoring.leads();
        double[] steps =
                IntStream.range(0, leads.count()).mapToDouble(leads::steps).toArray();
        DoubleSummaryStatistics errors = standings().stream()
                .flatMapToDouble(row -> Arrays.stream(row.errorByLead()))
                .filter(Double::isFinite)
                .summaryStatistics();
        Plot plot = new Plot(
                CHART_WIDTH,
                CHART_HEIGHT,
                Axis.linear(0, leads.horizon(), 1, step -> fixed(step, 0)).cut(0.5, leads.horizon() + 0.5),
                Axis.linear(0, Math.max(1, errors.getMax()), 0, Words::tick));
        for (int i = standings().size() - 1; i >= 0; i--) {
            Standing row = standings().get(i);
            String colour = Blocks.colour(row.model(), scoring);
            plot.line(colour, row.model(), steps, row.errorByLead());
            for (int k = 0; k < steps.length; k++) {
                double error = row.errorByLead()[k];
                plot.dot("small " + colour, row.model() + ": " + fixed(error, 3), steps[k], error);
            }
        }
        return panel(
                "Error by horizon step",
                note("MAE, where 1 is that of the last value one step ahead. Lower is better."),
                plot.draw(
                        "Error of each model by steps ahead",
                        "steps of " + Durations.format(scoring.settings().step()) + " ahead"),
                Blocks.legend(standings().stream().map(this::key).toList()));
    }

    private DomContent bySeries() {
        Standing leader = finding.leader();
        int[] counts = new int[2 * BINS_EACH_SIDE];
        for (SeriesResult series : finding.changing()) {
            double bin = Math.floor((1 + series.skill(leader.model())) * BINS_EACH_SIDE);
            counts[(int) Math.max(0, Math.min(counts.length - 1, bin))]++;
        }
        Plot plot = new Plot(
                CHART_WIDTH,
                CHART_HEIGHT,
                Axis.linear(-1, 1, 0, skill -> percent(skill, 0)),
                Axis.linear(0, Arrays.stream(counts).max().orElseThrow(), 1, series -> fixed(series, 0)));
        for (int bin = 0; bin < counts.length; bin++) {
            double from = (double) bin / BINS_EACH_SIDE - 1;
            double to = from + 1.0 / BINS_EACH_SIDE;
            String range = (bin == 0 ? "below " : percent(from, 0) + " to ") + percent(to, 0);
            plot.bar(
                    from < 0 ? "loss" : Blocks.colour(leader.model(), scoring),
                    range + ": " + count(counts[bin]) + " series",
                    from,
                    to,
                    counts[bin]);
        }
        plot.guide(0);
        return panel(
                "Skill of " + leader.model() + ", by series",
                note("Better than the last value on " + count(leader.better()) + " series, and worse on "
                        + count(leader.worse()) + "."),
                plot.draw("Number of series by skill", "skill"));
    }

    private static DomContent ranks(Finding.Ranks ranks) {
        Friedman test = ranks.test();
        double p = test.pValue();
        String outcome = (p < Finding.Ranks.ALPHA ? "The models differ" : "The models cannot be told apart")
                + ", by Friedman's test with the correction of Iman and Davenport on " + count(test.dataSets())
                + " series: χ² = " + fixed(test.chiSquared(), 2) + ", F = "
                + (Double.isInfinite(test.f()) ? "∞" : fixed(test.f(), 2)) + ", p "
                + (p < 0.001 ? "< 0.001" : "= " + fixed(p, 3)) + ".";
        return panel(
                "Is the difference more than chance?",
                div(
                                RankDiagram.draw(ranks.models(), test, Finding.Ranks.ALPHA),
                                div(
                                        p(outcome),
                                        note(
                                                "Models are ranked by MAE on each series, and 1 is the best. A bar joins those that Nemenyi's"
                                                        + " test does not tell apart at the 5% level. Both tests take series as independent,"
                                                        + " so they overstate the evidence where machines share their load.")))
                        .withClass("pair"));
    }
}
