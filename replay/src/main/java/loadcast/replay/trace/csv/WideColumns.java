package loadcast.replay.trace.csv;

import static loadcast.replay.trace.csv.Layout.NONE;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import loadcast.core.Labels;
import loadcast.replay.trace.TraceFile;
import loadcast.replay.trace.csv.CsvOptions.Columns;
import loadcast.replay.trace.csv.Layout.Measure;

/** The numeric columns of a table with no machine column, each of which may be a machine. */
record WideColumns(Layout layout, CsvOptions options, List<String> machineLabels, TraceFile file) {
    private static final Set<String> SUMMARIES = Set.of("total", "grandtotal", "sum", "average", "avg", "mean");
    private static final Pattern MEMORY = Pattern.compile("mem(?!cache|ber)");

    boolean areMachines(List<Integer> numeric) {
        if (options.columns != null) {
            return options.columns == Columns.MACHINES;
        }
        List<String> titles = numeric.stream().map(layout.header::get).toList();
        if (titles.stream().anyMatch(title -> SeriesTitle.parse(title, machineLabels) != null)) {
            return true;
        }
        long balance = ColumnNames.machinesOverMetrics(titles.stream()
                .filter(title -> titles.size() < 3 || !SUMMARIES.contains(ColumnNames.key(title)))
                .toList());
        if (balance != 0 || titles.size() <= 1) {
            return balance > 0;
        }
        throw file.refusal("has no machine column, and " + Row.quote(String.join(", ", titles))
                + " may be metrics or machines. Say which with --columns metrics or --columns machines");
    }

    void addMachines(List<Integer> numeric) {
        numeric.stream()
                .filter(column -> !SUMMARIES.contains(ColumnNames.key(layout.header.get(column))))
                .forEach(this::addMachine);
    }

    private void addMachine(int column) {
        String name = Normalizer.normalize(layout.header.get(column), Normalizer.Form.NFC);
        if (name.contains("\ufffd")) {
            throw file.refusal("has a title " + Row.quote(name) + " that" + Row.NOT_UTF_8);
        }
        SeriesTitle title = Objects.requireNonNullElse(
                SeriesTitle.parse(name, machineLabels), new SeriesTitle(name, "", Labels.NONE));
        String machine = title.machine().isEmpty() ? file.machine() : title.machine();
        String metric = Objects.requireNonNullElse(
                options.metricName, title.metric().isEmpty() ? metricInFileName() : title.metric());
        layout.measures.add(new Measure(column, metric, true, NONE, machine, title.labels()));
    }

    String metricInFileName() {
        String name = String.valueOf(file.path().getFileName()).toLowerCase(Locale.ROOT);
        boolean cpu = name.contains("cpu");
        return cpu == MEMORY.matcher(name).find()
                ? Objects.requireNonNullElse(file.metric(), "value")
                : cpu ? "cpu" : "memory";
    }
}
