package loadcast.replay.trace.csv;

import static loadcast.replay.trace.csv.Layout.NONE;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.replay.trace.Intake;
import loadcast.replay.trace.Machine;
import loadcast.replay.trace.SkippedRows.Reason;
import loadcast.replay.trace.csv.Layout.Measure;
import org.jspecify.annotations.Nullable;

/** Where the values of a row go, given its labels. The answers are remembered, since labels seldom change. */
final class Targets {
    private static final int REMEMBERED = 100_000;

    /** @param machine null if the row names it */
    record Target(Measure measure, @Nullable Machine machine, String metric, int kind) {}

    private final Layout layout;
    private final Intake intake;
    private final String fileMachine;
    private final int[] keyColumns;
    private final char[][] lastKey;
    private final Map<String, Target[]> byKey = new HashMap<>();
    private final StringBuilder key = new StringBuilder();
    private Target @Nullable [] last;

    Targets(Layout layout, Intake intake, String fileMachine) {
        this.layout = layout;
        this.intake = intake;
        this.fileMachine = fileMachine;
        List<Integer> columns = new ArrayList<>(layout.labelColumns.values());
        if (layout.metricColumn != NONE) {
            columns.add(layout.metricColumn);
        }
        keyColumns = columns.stream().mapToInt(Integer::intValue).toArray();
        lastKey = new char[keyColumns.length][0];
    }

    /** The measures that may be selected, whatever a row holds. */
    List<Measure> selected() {
        return layout.measures.stream()
                .filter(measure ->
                        layout.metricColumn != NONE || intake.metric(measure.metric(), measure.byDefault()) != null)
                .toList();
    }

    /** Null if the row's metric or labels are unfit, which is then reported. */
    Target @Nullable [] of(Row row) {
        boolean same = last != null;
        for (int i = 0; same && i < keyColumns.length; i++) {
            same = row.holds(keyColumns[i], lastKey[i]);
        }
        if (!same) {
            last = lookUp(row);
        }
        return last;
    }

    private Target @Nullable [] lookUp(Row row) {
        if (layout.metricColumn != NONE && !intake.acceptsName("metric", row.text(layout.metricColumn))) {
            return null;
        }
        key.setLength(0);
        for (int i = 0; i < keyColumns.length; i++) {
            lastKey[i] = row.copy(keyColumns[i]);
            key.append(lastKey[i]).append('\0');
        }
        if (key.length() > Labels.MAX_CHARACTERS) {
            intake.skip(Reason.BAD_NAME, null, () -> "the labels have over " + Labels.MAX_CHARACTERS + " characters");
            return null;
        }
        if (key.indexOf("\ufffd") >= 0) {
            intake.skip(Reason.BAD_NAME, null, () -> Row.quote(key.toString().trim()) + Row.NOT_UTF_8);
            return null;
        }
        if (byKey.size() == REMEMBERED) {
            byKey.clear();
        }
        return byKey.computeIfAbsent(key.toString(), unknown -> create(row));
    }

    private Target[] create(Row row) {
        Map<String, String> rowLabels = new HashMap<>();
        layout.labelColumns.forEach((name, column) -> {
            if (!row.isEmpty(column)) {
                rowLabels.put(name, Normalizer.normalize(row.text(column), Normalizer.Form.NFC));
            }
        });
        List<Target> targets = new ArrayList<>();
        for (Measure measure : layout.measures) {
            String metric = intake.metric(name(measure, row), measure.byDefault());
            if (metric == null || !intake.acceptsName("metric", metric)) {
                continue;
            }
            Machine machine = null;
            if (layout.machineColumn == NONE) {
                String machineName = measure.machine() != null ? measure.machine() : fileMachine;
                machine = intake.acceptsName("machine", machineName) ? intake.machine(machineName) : null;
                if (machine == null) {
                    continue;
                }
            }
            Map<String, String> labels = measure.labels().toMap();
            labels.putAll(rowLabels);
            Part part = layout.counters.contains(metric) ? Part.COUNTER : Part.WHOLE;
            targets.add(new Target(measure, machine, metric, intake.kind(metric, Labels.of(labels), part)));
        }
        return targets.toArray(Target[]::new);
    }

    /** In a long file, a further column such as max belongs to the row's metric too. */
    private String name(Measure measure, Row row) {
        if (layout.metricColumn == NONE) {
            return measure.metric();
        }
        String metric = ColumnNames.plain(row.text(layout.metricColumn));
        return measure.equals(layout.measures.get(0)) ? metric : metric + "_" + measure.metric();
    }

    /** The series whose machine is named by the file or by a column's title. */
    List<Target> ofFixedMachines() {
        return byKey.values().stream()
                .flatMap(Arrays::stream)
                .filter(target -> target.machine != null)
                .toList();
    }
}
