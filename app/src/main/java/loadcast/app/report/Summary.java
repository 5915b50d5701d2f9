package loadcast.app.report;

import static j2html.TagCreator.a;
import static j2html.TagCreator.article;
import static j2html.TagCreator.div;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.header;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.text;
import static loadcast.app.report.Words.count;
import static loadcast.app.report.Words.percent;

import j2html.tags.DomContent;
import j2html.tags.specialized.HeaderTag;
import java.util.List;
import loadcast.app.report.evaluation.Scoring;
import loadcast.app.report.evaluation.Standing;
import loadcast.core.Durations;
import loadcast.core.Settings;
import loadcast.replay.trace.Trace;

/** The first screen: an answer for each metric, and the four figures behind it. */
final class Summary {
    private Summary() {}

    static String anchor(int metric) {
        return "metric-" + metric;
    }

    static DomContent draw(Report report) {
        HeaderTag summary = header(
                p("loadcast backtest").withClass("eyebrow"),
                h1("Should I use this on my fleet?"),
                p(scope(report.trace(), report.scoring())).withClass("scope"));
        List<Finding> findings = report.findingsOnPage();
        for (int i = 0; i < findings.size(); i++) {
            summary.with(card(findings.get(i), anchor(i), report.scoring()));
        }
        int left = report.findings().size() - findings.size();
        if (left > 0) {
            summary.with(Blocks.note("The CSV files have " + count(left, "further metric")
                    + ". Choose those for this page with --metrics."));
        }
        return summary.with(
                p(text(InputSection.inBrief(report) + " "), a("See the input").withHref("#input"))
                        .withClass("note"));
    }

    private static String scope(Trace trace, Scoring scoring) {
        Settings settings = scoring.settings();
        return count(trace.machines().size(), "machine") + " and " + count(trace.readings(), "sample") + ", from "
                + Words.time(trace.firstTime()) + " to " + Words.time(trace.lastTime()) + " UTC. Each forecast reaches "
                + count(settings.horizon(), "step") + " of " + Durations.format(settings.step())
                + " ahead, and was made from the past alone. "
                + (scoring.from() > trace.firstTime()
                        ? "Scored from " + Words.time(scoring.from()) + "."
                        : "Scored from the first sample, warm-up included.");
    }

    private static DomContent card(Finding finding, String anchor, Scoring scoring) {
        Verdict verdict = Verdict.on(finding, scoring);
        Standing leader = finding.leader();
        double skill = leader.figures().horizon().skill();
        int changing = finding.changing().size();
        DomContent answer = div(
                        h2(
                                a(Blocks.name(finding.name())).withHref("#" + anchor),
                                span(verdict.answer()).withClass("badge")),
                        p(verdict.reason(leader.model())))
                .withClass("answer");
        DomContent tiles = div(
                        tile(less(skill), "error than repeating the last value"),
                        tile(
                                percent((double) leader.better() / changing, 0),
                                "of " + count(changing) + " changing series are forecast better"),
                        tile(
                                percent(leader.figures().underPeak(), 1),
                                "of horizons stayed under the peak; the aim is 95%"),
                        finding.worth()
                                .map(Summary::worth)
                                .orElse(tile(percent(Double.NaN, 0), "no capacity to compare")))
                .withClass("tiles");
        return article(answer).condWith(changing > 0, tiles).withClass("card " + verdict.tone());
    }

    private static DomContent worth(Worth worth) {
        return tile(less(worth.saving()), "unused capacity than the best simple rule");
    }

    private static String less(double share) {
        return percent(Math.abs(share), 0) + (Double.isNaN(share) ? "" : share < 0 ? " more" : " less");
    }

    private static DomContent tile(String figure, String meaning) {
        return p(strong(figure), span(meaning));
    }
}
