package loadcast.replay.trace.csv;

import java.util.List;
import java.util.function.Supplier;
import loadcast.core.UsageException;
import loadcast.replay.trace.csv.Numbers.Outcome;

/** Knows a header in the middle of a file, where several files were joined. */
record RepeatedHeader(Layout layout, Supplier<String> place) {
    /** Refuses one with other columns, since the rows below it would be read under the wrong names. */
    boolean matches(Row row) {
        if (layout.header.isEmpty()) {
            return false;
        }
        String time = key(layout.timeColumns.get(0));
        List<String> cells = row.texts();
        // A title may name the time too, but has fewer cells, or values among them.
        if (cells.stream().noneMatch(cell -> ColumnNames.key(cell).equals(time))
                || cells.stream().allMatch(String::isEmpty)
                || layout.seriesColumns().stream().anyMatch(row::isEmpty)) {
            return false;
        }
        for (int column = 0; column < layout.width; column++) {
            String cell = row.text(column);
            if (!cell.isEmpty() && !ColumnNames.key(cell).equals(key(column))) {
                if (time.isEmpty() || !isAllNames(cells)) {
                    return false;
                }
                throw new UsageException(place.get() + ": this header has " + Row.quote(cell) + " where the first has "
                        + Row.quote(layout.header.get(column)) + ". Save each table as a file of its own.");
            }
        }
        return true;
    }

    private boolean isAllNames(List<String> cells) {
        return cells.stream().filter(cell -> !cell.isEmpty()).count()
                        >= Math.min(3, layout.seriesColumns().size() + 2)
                && cells.stream().noneMatch(cell -> TimeCells.isDate(cell) || Numbers.classify(cell) == Outcome.NUMBER);
    }

    private String key(int column) {
        return ColumnNames.key(layout.header.get(column));
    }
}
