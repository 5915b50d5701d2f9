package loadcast.replay.trace.csv;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import loadcast.replay.trace.csv.Head.Line;

/**
 * Finds the columns whose numbers are names, such as a VM's id, a core or a status code. If they were taken for
 * metrics, the rows that they tell apart would be averaged.
 */
final class NumberedRows {
    enum Use {
        MEASURE,
        NAME,
        NONE
    }

    /** What pandas, sadf and InfluxDB add to a table. */
    private static final Set<String> BOOKKEEPING = Set.of("index", "level0", "interval", "table");

    private static final Pattern ID = Pattern.compile("(?i:(?:.*[ _.-]|p|item)?id|core|code|port)|.*\\p{Ll}I[dD]");
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d+");

    private final Layout layout;
    private final Collection<List<Line>> lookAlikes;
    private final int mostAlike;

    /** The columns of the time, the machine, the metric and the text labels must be known. */
    NumberedRows(Layout layout) {
        this.layout = layout;
        List<Integer> key = new ArrayList<>(layout.timeColumns);
        key.addAll(layout.seriesColumns());
        lookAlikes = layout.sample.stream()
                .collect(Collectors.groupingBy(
                        line -> key.stream().map(line::cell).toList()))
                .values();
        mostAlike = lookAlikes.stream().mapToInt(List::size).max().orElse(0);
    }

    Use use(int column) {
        String name = layout.header.get(column);
        String key = ColumnNames.key(name);
        // A short line, such as sar's note of a restart, says nothing of a column.
        List<String> cells = layout.sample.stream()
                .filter(line -> line.cells().size() >= layout.width
                        && !line.cell(column).isEmpty())
                .map(line -> line.cell(column))
                .toList();
        if (cells.isEmpty() || !cells.stream().allMatch(WHOLE_NUMBER.asMatchPredicate())) {
            return Use.MEASURE;
        }
        int values = Set.copyOf(cells).size();
        if (mostAlike > 1
                && lookAlikes.size() > 1
                && values <= mostAlike
                && isUniqueAmongLookAlikes(column)
                && !ColumnNames.soundsLikeMetric(name)) {
            return Use.NAME;
        }
        if (BOOKKEEPING.contains(key) || TimeSearch.holdsTimes(layout, column)) {
            return Use.NONE;
        }
        if (ID.matcher(name).matches()) {
            boolean countsRows = values == cells.size() && lookAlikes.size() > 1;
            return countsRows ? Use.NONE : Use.NAME;
        }
        // In sar and mpstat, CPU is the number of the core.
        return key.equals("cpu") && layout.header.contains("%idle") ? Use.NAME : Use.MEASURE;
    }

    private boolean isUniqueAmongLookAlikes(int column) {
        long repeated = lookAlikes.stream().filter(rows -> rows.size() > 1).count();
        return 2 * repeated >= lookAlikes.size()
                && lookAlikes.stream()
                        .allMatch(rows -> rows.stream()
                                        .map(row -> row.cell(column))
                                        .distinct()
                                        .count()
                                == rows.size());
    }
}
