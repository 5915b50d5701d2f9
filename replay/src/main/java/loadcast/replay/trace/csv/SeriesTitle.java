package loadcast.replay.trace.csv;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.core.Labels;
import org.jspecify.annotations.Nullable;

/** A column's title that describes a whole series, as a dashboard's legend does. What it leaves out is empty. */
record SeriesTitle(String machine, String metric, Labels labels) {
    /** Prometheus' {@code node_load1{instance="a"}}, or InfluxDB's {@code cpu.mean {host: a}}. */
    private static final Pattern SELECTOR = Pattern.compile("([\\w:.]*) ?\\{(.*)}");

    private static final Pattern LABEL = Pattern.compile("(?<![\\w.])([\\w.]++)(?:=\"([^\"]*+)\"|: ([^,]*+))");
    /** Windows' Performance Monitor: the machine, the object and the counter, after backslashes. */
    private static final Pattern COUNTER_PATH = Pattern.compile("\\\\\\\\([^\\\\]+)\\\\(.+)");

    private static final Pattern BETWEEN_WORDS = Pattern.compile(":? (?:- )?");

    static @Nullable SeriesTitle parse(String title, List<String> machineLabels) {
        Matcher selector = SELECTOR.matcher(title);
        if (selector.matches()) {
            return ofSelector(selector.group(1), selector.group(2), machineLabels);
        }
        Matcher path = COUNTER_PATH.matcher(title);
        return path.matches()
                ? new SeriesTitle(path.group(1), ColumnNames.plain(path.group(2)), Labels.NONE)
                : ofWords(title);
    }

    private static SeriesTitle ofSelector(String name, String inBraces, List<String> machineLabels) {
        Map<String, String> labels = new HashMap<>();
        LABEL.matcher(inBraces).results().forEach(at -> labels.put(at.group(1), at.group(at.start(2) >= 0 ? 2 : 3)));
        String metric = Objects.requireNonNullElse(labels.remove("__name__"), name);
        List<String> keys = labels.keySet().stream().sorted().toList();
        int chosen = ColumnNames.firstOf(keys, machineLabels);
        int key = chosen != Layout.NONE ? chosen : ColumnNames.machineColumn(keys);
        String machine = key == Layout.NONE ? "" : Objects.requireNonNull(labels.remove(keys.get(key)));
        return new SeriesTitle(machine, metric, Labels.of(labels));
    }

    /** Such as {@code CPU web-1}, or CloudWatch's {@code i-0abc CPUUtilization}. */
    private static @Nullable SeriesTitle ofWords(String title) {
        List<String> words = new ArrayList<>(List.of(BETWEEN_WORDS.split(ColumnNames.withoutUnit(title))));
        List<String> hosts = words.stream()
                .filter(word -> ColumnNames.isHostName(word) && !word.matches("\\d+-[a-zA-Z]+")) // Not "5-minute".
                .toList();
        words.removeAll(hosts);
        String metric = String.join(" ", words);
        return hosts.size() == 1 && ColumnNames.soundsLikeMetric(metric)
                ? new SeriesTitle(hosts.get(0), ColumnNames.plain(metric), Labels.NONE)
                : null;
    }
}
