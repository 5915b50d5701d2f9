package loadcast.replay.trace.csv;

import static loadcast.replay.trace.csv.Layout.NONE;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import loadcast.core.Labels;
import loadcast.core.UsageException;
import loadcast.replay.trace.NotATraceException;
import loadcast.replay.trace.TraceFile;
import loadcast.replay.trace.csv.CsvOptions.Columns;
import loadcast.replay.trace.csv.Layout.Measure;
import loadcast.replay.trace.csv.Numbers.Outcome;

/** Decides which columns of a plain table are the machine, metrics and labels. */
final class ColumnRoles {
    private static final int CELLS_SAMPLED = 30;
    private static final Pattern SELECTOR = Pattern.compile("([\\w:]*) ?\\{(.*)}");
    private static final Pattern SELECTOR_LABEL = Pattern.compile("\\b(\\w++)=\"([^\"]*+)\"");

    private final Layout layout;
    private final List<String> names;
    private final CsvOptions options;
    private final TraceFile file;

    private ColumnRoles(Layout layout, CsvOptions options, TraceFile file) {
        this.layout = layout;
        this.options = options;
        this.file = file;
        Set<String> ignored =
                options.ignoredColumns.stream().map(ColumnNames::key).collect(Collectors.toSet());
        // A column with no name, such as the index of a data frame, is ignored too.
        names = new ArrayList<>(layout.header);
        names.replaceAll(name -> ignored.contains(ColumnNames.key(name)) || name.startsWith("Unnamed: ") ? "" : name);
        layout.timeColumns.forEach(column -> names.set(column, ""));
    }

    static void assign(Layout layout, CsvOptions options, TraceFile file) {
        new ColumnRoles(layout, options, file).assign();
    }

    private void assign() {
        layout.machineColumn = machineColumn();
        int value = ColumnNames.indexOf(names, "value");
        int metric = ColumnNames.indexOf(names, "metric", "metricname", "field", "countername");
        if (value != NONE && metric != NONE) {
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
        if (layout.machineColumn == NONE && layout.metricColumn == NONE && areMachines(numeric)) {
            numeric.forEach(this::addMachine);
        } else {
            addMetrics(numeric);
        }
        checkMeasures();
    }

    private int machineColumn() {
        if (options.machineColumn != null) {
            int column = ColumnNames.indexOf(names, ColumnNames.key(options.machineColumn));
            if (column == NONE) {
                throw refusal("has no column " + Row.quote(options.machineColumn) + ". Correct --machine-column");
            }
            return column;
        }
        int column = ColumnNames.machineColumn(names);
        if (column == NONE) {
            column = ColumnNames.indexOf(names, "name", "id", "series");
            // A numeric id is more often that of the row.
            return column != NONE && isNumeric(column) ? NONE : column;
        }
        // In a file with a column for each machine, one may be called "server".
        return layout.cells(column).stream().anyMatch(cell -> cell.matches("\\d+[.,]\\d+ ?%?")) ? NONE : column;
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

    private boolean areMachines(List<Integer> numeric) {
        if (options.columns != null) {
            return options.columns == Columns.MACHINES;
        }
        List<String> titles = numeric.stream().map(names::get).toList();
        if (titles.stream().anyMatch(title -> SELECTOR.matcher(title).matches())) {
            return true;
        }
        long metrics = titles.stream().filter(ColumnNames::soundsLikeMetric).count();
        long machines = titles.stream()
                .filter(title -> ColumnNames.soundsLikeMachine(title) && !ColumnNames.soundsLikeMetric(title))
                .count();
        if (metrics != machines || titles.size() <= 1) {
            return machines > metrics;
        }
        throw refusal("has no machine column, and " + Row.quote(String.join(", ", titles))
                + " may be metrics or machines. Say which with --columns metrics or --columns machines");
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
                    metric.equals("value") ? Objects.requireNonNullElse(options.metricName, metric) : metric,
                    true);
        }
    }

    /** The title is a machine's name, or a Prometheus series such as {@code node_load1{instance="a"}}. */
    private void addMachine(int column) {
        String machine = Normalizer.normalize(names.get(column), Normalizer.Form.NFC);
        String fileName = String.valueOf(file.path().getFileName()).toLowerCase(Locale.ROOT);
        String metric = fileName.contains("cpu") ? "cpu" : fileName.contains("mem") ? "memory" : "value";
        Map<String, String> labels = new HashMap<>();
        Matcher selector = SELECTOR.matcher(machine);
        if (selector.matches()) {
            SELECTOR_LABEL.matcher(selector.group(2)).results().forEach(at -> labels.put(at.group(1), at.group(2)));
            String named = Objects.requireNonNullElse(labels.remove("__name__"), selector.group(1));
            metric = named.isEmpty() ? metric : named;
            List<String> keys = labels.keySet().stream().sorted().toList();
            int key = ColumnNames.machineColumn(keys);
            machine = key == NONE ? file.machine() : Objects.requireNonNull(labels.remove(keys.get(key)));
        }
        metric = Objects.requireNonNullElse(options.metricName, metric);
        layout.measures.add(new Measure(column, metric, true, NONE, machine, Labels.of(labels)));
    }

    private void checkMeasures() {
        if (layout.measures.isEmpty()) {
            throw new NotATraceException(
                    "no column beside the time holds numbers. Give a file with a column of values");
        }
        Set<Measure> seen = new HashSet<>();
        for (Measure it : layout.measures) {
            if (!seen.add(new Measure(0, it.metric(), true, NONE, it.machine(), it.labels()))) {
                throw refusal("has two columns for " + Row.quote(names.get(it.column())) + ". Rename or remove one");
            }
        }
    }

    private UsageException refusal(String causeAndFix) {
        return new UsageException(file.path() + " " + causeAndFix + ".");
    }
}
