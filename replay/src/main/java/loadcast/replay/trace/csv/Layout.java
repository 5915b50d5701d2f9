package loadcast.replay.trace.csv;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import loadcast.core.Labels;
import org.jspecify.annotations.Nullable;

/** What the columns of a file mean. Columns count from 0. Whoever recognises a file fills it in. */
final class Layout {
    static final int NONE = -1;

    enum Clock {
        /** Dates or epoch numbers, in the time column and perhaps a second one with the time of day. */
        CALENDAR,
        /** A task's start and end, in two columns of microseconds. Values are shares of a machine, to be summed. */
        TASK_SPAN,
        /** No time is read: the rows are one step apart. */
        POSITION
    }

    /**
     * A column of values.
     *
     * @param byDefault whether it is read when no metric is named
     * @param capacityColumn if there is one, the value is given in percent of it
     * @param machine in a file with a column for each machine, this column's
     */
    record Measure(
            int column,
            String metric,
            boolean byDefault,
            int capacityColumn,
            @Nullable String machine,
            Labels labels) {}

    final List<String> header;
    final int width;
    final List<Head.Line> sample;

    final List<Measure> measures = new ArrayList<>();
    final Map<String, Integer> labelColumns = new LinkedHashMap<>();
    /** The last line that is no data. */
    long headerLine;

    Clock clock = Clock.CALENDAR;
    List<Integer> timeColumns = List.of();
    Set<String> counters = Set.of();
    int zoneColumn = NONE;
    int machineColumn = NONE;
    /** If there is one, it names the metric of the first measure, and starts the names of the others. */
    int metricColumn = NONE;
    /** Alibaba marks a bad percentage with -1 or 101, and leaves some names out. */
    boolean marksInvalid;
    /** If so, no time is a spreadsheet's day number. */
    boolean countsSeconds;

    @Nullable
    Duration step;

    /** @param header empty if the file has none */
    Layout(List<String> header, long headerLine, int width, List<Head.Line> sample) {
        this.header = header;
        this.headerLine = headerLine;
        this.width = width;
        this.sample = sample;
    }

    void measure(int column, String metric, boolean byDefault) {
        measures.add(new Measure(column, metric, byDefault, NONE, null, Labels.NONE));
    }

    /** The column's cells in the sample, but for empty ones. */
    List<String> cells(int column) {
        return sample.stream()
                .map(line -> line.cell(column))
                .filter(cell -> !cell.isEmpty())
                .toList();
    }

    /** Those that tell a row's series from another's. */
    List<Integer> seriesColumns() {
        return Stream.concat(Stream.of(machineColumn, metricColumn), labelColumns.values().stream())
                .filter(column -> column != NONE)
                .toList();
    }

    /** A short row is taken to be cut off, unless the file makes a habit of leaving out empty cells at the end. */
    int shortestRow() {
        boolean habit = sample.stream()
                                .filter(line -> line.cells().size() < width
                                        && line.cells().size() > 1)
                                .count()
                        * 10
                > Math.max(10, sample.size());
        return habit ? 2 : width;
    }

    /** For each column, whether it is of no use when only these measures are read. */
    boolean[] unwanted(List<Measure> selected) {
        List<Integer> wanted = new ArrayList<>(timeColumns);
        wanted.addAll(seriesColumns());
        wanted.add(zoneColumn);
        wanted.add(0); // The first shows a comment.
        selected.forEach(measure -> wanted.addAll(List.of(measure.column, measure.capacityColumn)));
        boolean[] unwanted = new boolean[width];
        Arrays.fill(unwanted, true);
        wanted.stream().filter(column -> column != NONE).forEach(column -> unwanted[column] = false);
        return unwanted;
    }
}
