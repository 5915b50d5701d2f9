package loadcast.app.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.p;
import static loadcast.app.report.Blocks.Column.figures;
import static loadcast.app.report.Blocks.note;
import static loadcast.app.report.Words.count;
import static loadcast.app.report.Words.percent;

import j2html.tags.DomContent;
import java.util.List;
import loadcast.app.report.Blocks.Column;
import loadcast.app.report.chart.Axis;
import loadcast.app.report.chart.Plot;
import loadcast.app.report.evaluation.Rule;
import loadcast.app.report.evaluation.Scoring;
import loadcast.app.report.evaluation.TradeOff;

/** Unused capacity against time overloaded, for the peak and for the simple rules. */
record WorthPanel(Worth worth, Scoring scoring) {
    DomContent draw() {
        int horizon = scoring.settings().horizon();
        List<Column<Worth.Row>> columns = List.of(
                Column.names("Provisioned by", row -> Blocks.key(isDrawn(row) ? style(row) : "undrawn", row.name())),
                figures("Headroom", row -> percent(row.point().headroom(), 1)),
                figures("Overloaded", row -> percent(row.point().overloaded(), 2)),
                figures(
                        "Unused",
                        row -> Double.isNaN(row.point().unused())
                                ? "never gets there"
                                : percent(row.point().unused(), 1)));
        return Blocks.panel(
                "What it is worth",
                p("Capacity set to the " + worth.rows().get(0).name() + " and held for " + count(horizon, "step")
                        + " was overloaded " + percent(worth.own().overloaded(), 2)
                        + " of the time. Each rival gets the headroom to match that."),
                div(
                                div(note("Unused capacity, as a share of the load. Lower is better."), chart()),
                                div(Blocks.table(worth.rows(), columns)))
                        .withClass("pair"),
                note(
                        "The rules: reactive is the last value, recent-high the highest of the last "
                                + count(horizon, "step")
                                + ", and trailing-p95 the 95th percentile of the last " + Rule.WINDOW
                                + ". None goes below a tenth of the mean load so far, or below that percentile if it is lower but not zero."
                                + " All decide at the same moments, from the same past. A rival's headroom is one figure for the"
                                + " whole fleet, chosen in hindsight. Capacity and load are summed over series in the metric's own units."));
    }

    /** The other models' peaks are in the table alone. */
    private boolean isDrawn(Worth.Row row) {
        return row.isRule() || row.equals(worth.rows().get(0));
    }

    private String style(Worth.Row row) {
        return row.isRule()
                ? "rule " + row.name()
                : Blocks.colour(row.tradeOff().name(), scoring);
    }

    private DomContent chart() {
        List<Worth.Row> drawn = worth.rows().stream().filter(this::isDrawn).toList();
        double highest = drawn.stream()
                .mapToDouble(row -> row.point().unused())
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        // A hopeless rule must not squash the others.
        double contested =
                Math.max(worth.own().unused(), worth.bestRule().point().unused());
        double top = 1.2 * (contested > 0 ? Math.min(highest, 3 * contested) : highest);
        double share = worth.own().overloaded();
        int power = share > 0 ? Math.min(-1, (int) Math.round(Math.log10(share))) : -2;
        Plot plot = new Plot(
                MetricSection.CHART_WIDTH,
                MetricSection.CHART_HEIGHT,
                Axis.decades(power - 1, power + 1, overloaded -> Words.tick(100 * overloaded) + "%"),
                Axis.linear(0, top, 0, unused -> Words.tick(100 * unused) + "%"));
        plot.guide(share);
        for (Worth.Row row : drawn) {
            List<TradeOff.Point> points = row.tradeOff().points();
            plot.line(
                    style(row),
                    row.name(),
                    points.stream().mapToDouble(TradeOff.Point::overloaded).toArray(),
                    points.stream().mapToDouble(TradeOff.Point::unused).toArray());
            plot.dot(
                    style(row),
                    row.name() + ": " + percent(row.point().unused(), 1),
                    share,
                    row.point().unused());
        }
        return plot.draw("Unused capacity by share of time overloaded, for each rule", "share of time overloaded");
    }
}
