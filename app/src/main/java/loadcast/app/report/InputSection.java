package loadcast.app.report;

import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static loadcast.app.report.Blocks.Column.figures;
import static loadcast.app.report.Words.count;

import j2html.tags.DomContent;
import j2html.tags.specialized.DivTag;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import loadcast.app.report.Blocks.Column;
import loadcast.core.Durations;

/** What was skipped, ignored or missing in the input. */
final class InputSection {
    private static final int MOST_ROWS = 15;

    private InputSection() {}

    static String inBrief(Report report) {
        long observed = 0;
        long missing = 0;
        long unused = report.trace().skipped().count();
        for (InputRow row : report.input()) {
            observed += row.input().observed();
            missing += row.input().missing();
            unused += row.faults() - row.input().missing() - row.skipped();
        }
        return (missing == 0
                        ? "No slot was missing"
                        : "Slots missing: " + count(missing) + " of " + count(observed + missing))
                + (unused == 0 ? ", and every value was used." : ". Rows and values not used: " + count(unused) + ".");
    }

    static DomContent draw(Report report) {
        List<InputRow> faulty = report.input().stream()
                .filter(row -> row.faults() > 0)
                .sorted(Comparator.comparingLong(row -> -row.faults()))
                .toList();
        DivTag panel = Blocks.panel(
                "Skipped, late or missing",
                p(inBrief(report)),
                each(
                        report.trace().skipped().describe(),
                        line -> p(Blocks.name(line)).withClass("note skipped")));
        if (!faulty.isEmpty()) {
            panel.with(
                    p(count(faulty.size()) + " of " + count(report.input().size()) + " series are affected."
                            + (faulty.size() > MOST_ROWS ? " These are the worst; input.csv has all." : "")),
                    Blocks.table(faulty.subList(0, Math.min(MOST_ROWS, faulty.size())), columns(report)),
                    Blocks.note(
                            "A missing slot lies between a series' first and last sample, and is never scored. A skipped"
                                    + " value could not be read. A repeated one has the time of another, an extra one came in a slot"
                                    + " that had closed, an incomplete one is a scrape that lacked a part, and one past the limit"
                                    + " would start too many series on its machine. A trace"
                                    + " is sorted first, so rows out of order are not late."));
        }
        return section(h2("Input"), panel).withId("input");
    }

    private static List<Column<InputRow>> columns(Report report) {
        List<Column<InputRow>> columns = new ArrayList<>(List.of(
                Column.names("Machine", row -> Blocks.name(row.machine())),
                Column.names("Metric", row -> Blocks.name(row.metric())),
                figures("Observed slots", row -> count(row.input().observed())),
                figures(
                        "Longest gap",
                        row -> row.input().longestGap() == 0
                                ? "0"
                                : Durations.format(report.scoring()
                                        .settings()
                                        .step()
                                        .multipliedBy(row.input().longestGap())))));
        InputRow.FAULTS.forEach(fault ->
                columns.add(figures(fault.heading(), row -> count(fault.of().applyAsLong(row)))));
        return columns;
    }
}
