package loadcast.replay.trace.csv;

import static loadcast.replay.trace.csv.Layout.NONE;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import loadcast.replay.trace.NotATraceException;
import loadcast.replay.trace.csv.Head.Line;
import loadcast.replay.trace.csv.Layout.Clock;
import loadcast.replay.trace.csv.Numbers.Outcome;
import org.jspecify.annotations.Nullable;

/** Finds a table's header, below any title, and the columns of its time. */
final class HeaderSearch {
    private static final Pattern UNIT = Pattern.compile("[(\\[]?(?:%|[kKMGT]i?B(?:/s)?|[MG]Hz)[)\\]]?");

    private final Head head;
    private final List<Line> lines;
    private final CsvOptions options;

    private HeaderSearch(Head head, CsvOptions options) {
        this.head = head;
        this.options = options;
        lines = head.lines();
    }

    static Layout find(Head head, CsvOptions options) {
        if (head.lines().isEmpty()) {
            throw new NotATraceException("it is empty. Export it again");
        }
        return new HeaderSearch(head, options).find();
    }

    private Layout find() {
        if (!options.header.isEmpty()) {
            Layout given = new Layout(options.header, 0, options.header.size(), lines);
            return options.rowInterval != null ? byPosition(given) : timed(given, timeColumn(options.header));
        }
        if (options.rowInterval != null) {
            return byPosition(headedBy(Math.max(0, firstRowWithNumber() - 1)));
        }
        Layout layout = byTimeName();
        if (layout == null && options.timeColumn == null) {
            layout = byTimeValues();
        }
        if (layout == null) {
            throw noTimeColumn();
        }
        return layout;
    }

    /** The last row that names a time column, before the first row that has a time in it. */
    private @Nullable Layout byTimeName() {
        int header = NONE;
        int column = NONE;
        for (int i = 0; i < lines.size(); i++) {
            Line line = lines.get(i);
            if (header != NONE && TimeCells.isTime(line.cell(column))) {
                return timed(headedBy(header), column);
            }
            int named = timeColumn(line.cells());
            if (named != NONE
                    && line.cells().size() > 1
                    && line.cells().stream().noneMatch(TimeCells::isDate)) {
                header = i;
                column = named;
            }
        }
        // No time can be read. If this is a header all the same, reading on will say what is wrong with them.
        boolean plausible = header != NONE && lines.get(header).cells().stream().noneMatch(HeaderSearch::isNumber);
        return plausible ? timed(headedBy(header), column) : null;
    }

    /** For a time column with no name, or one in another language. */
    private @Nullable Layout byTimeValues() {
        for (int i = 0; i < lines.size(); i++) {
            List<String> cells = lines.get(i).cells();
            int column = IntStream.range(0, cells.size())
                    .filter(at -> TimeCells.isDate(cells.get(at)) || (at == 0 && TimeSearch.isEpoch(cells.get(at))))
                    .findFirst()
                    .orElse(NONE);
            if (column == NONE || cells.stream().skip(1).noneMatch(HeaderSearch::isNumber)) {
                continue;
            }
            if (i > 0 && lines.get(i - 1).cells().size() == cells.size()) {
                boolean units = i > 1 && lines.get(i - 1).cells().stream().anyMatch(UNIT.asMatchPredicate());
                return timed(headedBy(units ? i - 2 : i - 1), column);
            }
            if (i + 1 < lines.size() && lines.get(i + 1).cells().stream().noneMatch(HeaderSearch::isNumber)) {
                continue; // A title, with the header below it.
            }
            if (column == 0 && cells.size() == 2) {
                return timed(new Layout(List.of("time", "value"), 0, 2, head.from(i)), 0);
            }
            throw new NotATraceException("its " + cells.size()
                    + " columns have no names. Give them with --header, such as --header time,cpu,memory,"
                    + " and add --row-interval 5m if its times are in no usual unit");
        }
        return null;
    }

    private int timeColumn(List<String> names) {
        return options.timeColumn == null
                ? ColumnNames.timeColumn(names)
                : ColumnNames.indexOf(names, ColumnNames.key(options.timeColumn));
    }

    private Layout headedBy(int index) {
        Line header = lines.get(index);
        int width = header.cells().size();
        while (width > 1 && header.cell(width - 1).isEmpty()) {
            width--;
        }
        List<String> names = header.cells().subList(0, width);
        return new Layout(names, header.number(), width, head.from(index + 1));
    }

    private Layout timed(Layout layout, int column) {
        if (column == NONE) {
            throw new NotATraceException("--header names no time column. Call one of them time");
        }
        layout.timeColumns = TimeSearch.columns(layout, column, options.timeColumn != null);
        return layout;
    }

    private Layout byPosition(Layout layout) {
        if (layout.header.stream().allMatch(HeaderSearch::isNumber)) {
            throw new NotATraceException("its columns have no names. Give them with --header");
        }
        layout.clock = Clock.POSITION;
        layout.step = options.rowInterval;
        layout.timeColumns = IntStream.range(0, layout.width)
                .filter(column -> ColumnNames.isTime(layout.header.get(column))
                        || ColumnNames.key(layout.header.get(column)).endsWith("timestamp"))
                .boxed()
                .toList();
        return layout;
    }

    private int firstRowWithNumber() {
        return IntStream.range(0, lines.size())
                .filter(i -> lines.get(i).cells().stream().anyMatch(HeaderSearch::isNumber))
                .findFirst()
                .orElse(0);
    }

    private NotATraceException noTimeColumn() {
        Line header = lines.get(Math.max(0, firstRowWithNumber() - 1));
        String shown = "line " + header.number() + ", " + Row.quote(String.join(",", header.cells())) + ", ";
        if (header.cells().size() == 1) {
            return new NotATraceException(shown
                    + "is one cell. Give a time and a value in each row, with commas, semicolons or tabs between");
        }
        return new NotATraceException(
                options.timeColumn != null
                        ? shown + "has no column " + Row.quote(options.timeColumn) + ". Correct --time-column"
                        : shown + "names no time column. Name it with --time-column,"
                                + " or take the rows by position with --row-interval, such as --row-interval 5m");
    }

    private static boolean isNumber(String cell) {
        return Numbers.classify(cell) == Outcome.NUMBER;
    }
}
