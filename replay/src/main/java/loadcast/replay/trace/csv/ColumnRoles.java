package loadcast.replay.trace.csv;

import static loadcast.replay.trace.csv.Layout.NONE;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loadcast.replay.trace.NotATraceException;
import loadcast.replay.trace.TraceFile;
import loadcast.replay.trace.csv.CsvOptions.Columns;
import loadcast.replay.trace.csv.Layout.Measure;
import loadcast.replay.trace.csv.NumberedRows.Use;
import loadcast.replay.trace.csv.Numbers.Outcome;

/** Decides which columns of a plain table are the machine, metrics and labels. */
final class ColumnRoles {
    private static final int CELLS_SAMPLED = 30;

    private final Layout layout;
    private final List<String> names;
    private final CsvOptions options;
    private final List<String> machineLabels;
    private final TraceFile file;
    private final WideColumns wide;
    /** The metric of a column called value. */
    private String valueName;

    private ColumnRoles(Layout layout, CsvOptions options, List<String> machineLabels, TraceFile file) {
        this.layout = layout;
        this.options = options;
        this.machineLabels = machineLabels;
        this.file = file;
        valueName = Objects.requireNonNullElse(file.metric(), "value");
        Set<String> ignored =
                options.ignoredColumns.stream().map(ColumnNames::key).collect(Collectors.toSet());
        // A column with no name, such as the index of a data frame, is ignored too.
        names = new ArrayList<>(layout.header);
        names.replaceAll(name -> ignored.contains(ColumnNames.key(name)) || name.startsWith("Unnamed: ") ? "" : name);
        layout.timeColumns.forEach(column -> names.set(column, ""));
        wide = new WideColumns(layout, options, machineLabels, file);
    }

    static void assign(Layout layout, CsvOptions options, List<String> machineLabels, TraceFile file) {
        new ColumnRoles(layout, options, machineLabels, file).assign();
    }

    private void assign() {
        layout.machineColumn = machineColumn();
        int zone = FileZone.column(layout, names);
        if (zone != NONE && zone != layout.machineColumn) {
            layout.zoneColumn = zone;
            names.set(zone, "");
        }
        int value = ColumnNames.indexOf(names, "value", "countervalue", "metricvalue", "val", "average");
        int metric = value == NONE ? NONE : metricColumn();
        if (metric != NONE && layout.machineColumn == NONE && holdsMachines(metric)) {
            layout.machineColumn = metric;
            valueName = wide.metricInFileName();
        } else if (metric != NONE) {
            layout.metricColumn = metric;
            layout.measure(value, "value", true);
        }
        List<Integer> numeric = new ArrayList<>();
        for (int column = 0; column < names.size(); column++) {
            if (names.get(column).isEmpty()
                    || column == layout.machineColumn
                    || (layout.metricColumn != NONE && (column == value || column == metric))) {
                continue;
            }
            if (isNumeric(column)) {
                numeric.add(column);
            } else if (!layout.cells(column).stream().limit(3).allMatch(TimeCells::isDate)) {
                layout.labelColumns.put(ColumnNames.plain(names.get(column)), column);
            }
        }
        if (layout.machineColumn == NONE && options.columns == null) {
            promoteLabelToMachine();
        }
        setAsideNumberedColumns(numeric);
        if (layout.machineColumn == NONE && layout.metricColumn == NONE && wide.areMachines(numeric)) {
            wide.addMachines(numeric);
        } else {
            addMetrics(numeric);
        }
        checkMeasures();
    }

    private int machineColumn() {
        if (options.machineColumn != null) {
            int column = ColumnNames.indexOf(names, ColumnNames.key(options.machineColumn));
            if (column == NONE) {
                throw file.refusal("has no column " + Row.quote(options.machineColumn) + ". Correct --machine-column");
            }
            return column;
        }
        int labelled = ColumnNames.firstOf(names, machineLabels);
        if (labelled != NONE) {
            return labelled;
        }
        int column = ColumnNames.machineColumn(IntStream.range(0, names.size())
                .mapToObj(at ->
                        layout.sample.stream().allMatch(row -> row.cell(at).isEmpty()) ? "" : names.get(at))
                .toList());
        // An empty one is the last choice: its rows are then reported, and not mixed.
        column = column != NONE ? column : ColumnNames.machineColumn(names);
        if (column == NONE) {
            column = ColumnNames.indexOf(names, "name", "id", "series");
            // A numeric id is more often that of the row.
            return column != NONE && isNumeric(column) ? NONE : column;
        }
        // In a file with a column for each machine, one may be called "server".
        return layout.cells(column).stream().anyMatch(cell -> cell.matches("\\d+[.,]\\d+ ?%?")) ? NONE : column;
    }

    private int metricColumn() {
        int column = ColumnNames.indexOf(names, "metric", "metricname", "metricid", "field", "countername", "variable");
        int name = ColumnNames.indexOf(names, "name");
        boolean namesMetrics =
                name != NONE && name != layout.machineColumn && ColumnNames.machinesOverMetrics(layout.cells(name)) < 0;
        return column == NONE && namesMetrics ? name : column;
    }

    /** Grafana and pandas call the column Metric or variable, whatever it holds. */
    private boolean holdsMachines(int column) {
        return options.columns != null
                ? options.columns == Columns.MACHINES
                : layout.cells(column).stream().anyMatch(ColumnNames::isHostName)
                        && ColumnNames.machinesOverMetrics(layout.cells(column)) > 0;
    }

    private void setAsideNumberedColumns(List<Integer> numeric) {
        NumberedRows rows = new NumberedRows(layout);
        for (int column : List.copyOf(numeric)) {
            Use use = numeric.size() + layout.measures.size() > 1 ? rows.use(column) : Use.MEASURE;
            if (use == Use.NAME
                    && layout.machineColumn == NONE
                    && !ColumnNames.isPartOfMachine(names.get(column))
                    && !ColumnNames.soundsLikeMetric(names.get(column))) {
                layout.machineColumn = column;
            } else if (use == Use.NAME) {
                layout.labelColumns.put(ColumnNames.plain(names.get(column)), column);
            }
            if (use != Use.MEASURE) {
                numeric.remove(Integer.valueOf(column));
            }
        }
    }

    /** A machine column under a name that is not known: the only text that varies, in a file that is long. */
    private void promoteLabelToMachine() {
        List<Integer> varying = layout.labelColumns.values().stream()
                .filter(column -> layout.cells(column).stream().distinct().count() > 1)
                .toList();
        List<List<String>> times = layout.sample.stream()
                .map(line -> layout.timeColumns.stream().map(line::cell).toList())
                .toList();
        if (varying.size() == 1
                && layout.metricColumn == NONE
                && 2 * Set.copyOf(times).size() <= times.size()
                && !ColumnNames.isPartOfMachine(names.get(varying.get(0)))) {
            layout.machineColumn = varying.get(0);
            layout.labelColumns.values().remove(layout.machineColumn);
        }
    }

    /** A column that is empty so far is taken as numeric: its machine may not have started yet. */
    private boolean isNumeric(int column) {
        int balance = layout.cells(column).stream()
                .limit(CELLS_SAMPLED)
                .map(Numbers::classify)
                .mapToInt(outcome -> outcome == Outcome.NUMBER ? 1 : outcome == Outcome.MISSING ? 0 : -1)
                .sum();
        return balance >= 0 || List.of("cpu", "memory", "value").contains(ColumnNames.key(names.get(column)));
    }

    private void addMetrics(List<Integer> numeric) {
        Map<String, Long> uses = numeric.stream()
                .collect(Collectors.groupingBy(column -> ColumnNames.key(names.get(column)), Collectors.counting()));
        for (int column : numeric) {
            String name = names.get(column);
            // The unit stays where it tells two columns apart.
            boolean unique = uses.getOrDefault(ColumnNames.key(name), 0L) == 1;
            String metric = ColumnNames.plain(unique ? ColumnNames.withoutUnit(name) : name);
            layout.measure(
                    column,
                    metric.equals("value") ? Objects.requireNonNullElse(options.metricName, valueName) : metric,
                    true);
        }
    }

    private void checkMeasures() {
        if (layout.measures.isEmpty()) {
            throw new NotATraceException(
                    "no column beside the time holds numbers. Give a file with a column of values");
        }
        Set<Measure> seen = new HashSet<>();
        for (Measure it : layout.measures) {
            if (!seen.add(new Measure(0, it.metric(), true, NONE, it.machine(), it.labels()))) {
                throw file.refusal(
                        "has two columns for " + Row.quote(names.get(it.column())) + ". Rename or remove one");
            }
        }
    }
}
