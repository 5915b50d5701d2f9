package loadcast.app.report;

import static j2html.TagCreator.each;
import static j2html.TagCreator.figcaption;
import static j2html.TagCreator.figure;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static loadcast.app.report.Blocks.key;

import j2html.tags.DomContent;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loadcast.app.report.chart.Axis;
import loadcast.app.report.chart.Plot;
import loadcast.app.report.evaluation.Scoring;
import loadcast.app.report.evaluation.SeriesResult;

/** The best, the typical and the worst series, with their forecasts and bands. */
record StretchPanel(Finding finding, Scoring scoring) {
    private static final int WIDTH = 1_060;
    private static final int HEIGHT = 210;

    DomContent draw() {
        return Blocks.panel(
                "What the forecasts of " + model() + " look like",
                Blocks.note("A new forecast is drawn every "
                        + Words.count(scoring.settings().horizon(), "step")
                        + ", for its whole horizon. Each plot shows the stretch that weighed most in the series' skill,"
                        + " which is its hardest."),
                Blocks.legend(List.of(
                        key("actual", "actual"),
                        key(colour(), "median"),
                        key("band inner " + colour(), "0.1 to 0.9"),
                        key("band outer " + colour(), "up to 0.99"))),
                each(finding.examples(), this::draw));
    }

    private String model() {
        return finding.leader().model();
    }

    private String colour() {
        return Blocks.colour(model(), scoring);
    }

    private DomContent draw(Example example) {
        SeriesResult series = example.series();
        return figure(
                figcaption(
                        strong(example.role()),
                        span(text("machine "), Blocks.name(series.machine())),
                        span(Blocks.name(series.metric())),
                        span("skill " + Words.percent(series.skill(model()), 1))),
                Blocks.scrolling(plot(example.lines())));
    }

    private DomContent plot(Stretch.Lines lines) {
        long step = scoring.settings().stepMillis();
        int slots = 1
                + IntStream.range(0, lines.actual().length)
                        .filter(at -> !Double.isNaN(lines.actual()[at]))
                        .max()
                        .orElse(-1);
        double[] times = IntStream.range(0, slots)
                .mapToDouble(at -> (double) ((lines.first() + at) * step))
                .toArray();
        // The 0.99 quantile may run off the top: it would squash all else.
        DoubleSummaryStatistics range = Stream.of(lines.actual(), lines.p10(), lines.p90())
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .summaryStatistics();
        long first = lines.first() * step;
        Plot plot = new Plot(
                WIDTH,
                HEIGHT,
                Axis.time(first, first + (slots - 1) * step),
                Axis.linear(range.getMin(), range.getMax(), 0, value -> Words.tick(value)));
        plot.band("outer " + colour(), "0.9 to 0.99", times, lines.p90(), lines.p99());
        plot.band("inner " + colour(), "0.1 to 0.9", times, lines.p10(), lines.p90());
        plot.line(colour(), "median", times, lines.median());
        plot.line("actual", "actual", times, lines.actual());
        return plot.draw("Actual values and forecasts over time", "from " + Words.time(first) + " UTC");
    }
}
