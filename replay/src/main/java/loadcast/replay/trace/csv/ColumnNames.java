package loadcast.replay.trace.csv;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the name of a column says about it. */
final class ColumnNames {
    // Both lists hold keys, the likeliest first.
    private static final List<String> TIMES = List.of(
            "time", "timestamp", "datetime", "ts", "date", "epoch", "unixtime", "timegenerated", "clock", "ds", "t");
    private static final List<String> MACHINES = List.of(
            "machine",
            "host",
            "computer",
            "instance",
            "vm",
            "server",
            "pod",
            "node",
            "container",
            "resource",
            "entity",
            "unique");

    private static final List<String> PARTS =
            List.of("device", "disk", "interface", "core", "mode", "mountpoint", "state", "status", "code");

    private static final Pattern BRACKETS = Pattern.compile("(?: ?[(\\[]([^()\\[\\]]*)[)\\]]| ?%)$");
    private static final Pattern NOT_IN_KEY = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern CAMEL_CASE = Pattern.compile("\\p{Ll}\\p{Lu}");
    private static final Pattern TIME_SUFFIX = Pattern.compile("(?<=time|timestamp|ts|epoch)(?:utc|[mun]?s|seconds)$");
    private static final Pattern MACHINE_SUFFIX = Pattern.compile("(?:name|id)$");
    private static final Pattern METRIC_WORD =
            Pattern.compile("cpu|mem(?!cache)|load(?!balanc)|util|usage|disk|network|bytes|request|"
                    + "latency|throughput|percent|value|%|(?<![a-z])(?:ram|net|io|iops|[rq]ps|rx|tx|swap|used|free|idle|iowait|"
                    + "user|system|rate|count|errors?|queue|temp|temperature|power|min|max|avg|mean|average|minimum|maximum|"
                    + "sum|p\\d\\d)(?![a-z])");
    /** Such as web-1, db02, 10.0.0.7:9100 or cache.example.org. */
    private static final Pattern HOST_LIKE = Pattern.compile("\\d|\\w\\.\\w+\\.\\w");
    /** Such as user-service-2 or a.example.net, where "user" and "net" say nothing of a metric. */
    private static final Pattern HOST_NAME = Pattern.compile(
            "(?i)(?!.*(?<![a-z])(?:cpu|mem|memory|load|disk|usage|util|latency|rate|avg|min|max|p\\d\\d)(?![a-z]))"
                    + "(?:(?=.*\\d)(?=.*-)[a-z\\d.-]+|[a-z\\d.-]+\\.[a-z\\d-]+\\.(?:com|net|org|local|internal))(?::\\d+)?");

    private ColumnNames() {}

    /** For comparing names: no letter case, punctuation or unit. */
    static String key(String name) {
        return NOT_IN_KEY.matcher(withoutUnit(name).toLowerCase(Locale.ROOT)).replaceAll("");
    }

    /** As a metric or label is called: {@code CPU} is {@code cpu}, and {@code requestRate} stays as it is. */
    static String plain(String name) {
        String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
        return CAMEL_CASE.matcher(composed).find() ? composed : composed.toLowerCase(Locale.ROOT);
    }

    static String withoutUnit(String name) {
        String bare = BRACKETS.matcher(name).replaceFirst("");
        return bare.isEmpty() ? name : bare;
    }

    /** What stands in the brackets at its end, or nothing. */
    static String unit(String name) {
        Matcher brackets = BRACKETS.matcher(name);
        return brackets.find() && brackets.group(1) != null ? brackets.group(1) : "";
    }

    static boolean isTime(String name) {
        return timeColumn(List.of(name)) == 0;
    }

    static int timeColumn(List<String> names) {
        return likeliest(names, TIME_SUFFIX, TIMES);
    }

    static int machineColumn(List<String> names) {
        return likeliest(names, MACHINE_SUFFIX, MACHINES);
    }

    static int indexOf(List<String> names, String... keys) {
        return likeliest(names.stream().map(ColumnNames::key).toList(), List.of(keys));
    }

    /** The first of the names that a user has typed. */
    static int firstOf(List<String> names, List<String> typed) {
        return indexOf(names, typed.stream().map(ColumnNames::key).toArray(String[]::new));
    }

    private static int likeliest(List<String> names, Pattern suffix, List<String> known) {
        return likeliest(
                names.stream()
                        .map(name -> suffix.matcher(key(name)).replaceFirst(""))
                        .toList(),
                known);
    }

    private static int likeliest(List<String> keys, List<String> known) {
        return known.stream()
                .mapToInt(keys::indexOf)
                .filter(column -> column >= 0)
                .findFirst()
                .orElse(Layout.NONE);
    }

    static boolean isPartOfMachine(String name) {
        return PARTS.contains(key(name));
    }

    static boolean soundsLikeMetric(String name) {
        return METRIC_WORD.matcher(name.toLowerCase(Locale.ROOT)).find() && !isHostName(name);
    }

    static boolean soundsLikeMachine(String name) {
        return HOST_LIKE.matcher(name).find() && !soundsLikeMetric(name);
    }

    static boolean isHostName(String name) {
        return HOST_NAME.matcher(name).matches();
    }

    /** Above zero if more of these sound like machines, and below if more sound like metrics. */
    static long machinesOverMetrics(List<String> names) {
        return names.stream().filter(ColumnNames::soundsLikeMachine).count()
                - names.stream().filter(ColumnNames::soundsLikeMetric).count();
    }
}
