package loadcast.app.demo;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import loadcast.app.cli.TextTable;

/** The newest score record of each series and model, and a table that sums them up. */
final class LatestScores {
    private static final ObjectMapper JSON = new ObjectMapper();

    private record Key(String machine, String metric, String model) {}

    private final Map<Key, byte[]> records = new ConcurrentHashMap<>();

    /** Only the names are read now, since most records are replaced before anyone looks. */
    void add(byte[] record) {
        try (JsonParser json = JSON.createParser(record)) {
            json.nextToken();
            records.put(new Key(nextText(json), nextText(json), nextText(json)), record);
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    private static String nextText(JsonParser json) throws IOException {
        json.nextFieldName();
        return json.nextTextValue();
    }

    void print(PrintWriter out) {
        if (records.isEmpty()) {
            out.println("No scores yet: a series gets its first after 12 steps.");
            return;
        }
        TextTable table = new TextTable(
                2, "metric", "model", "series", "mae", "rmse", "nrmse", "nmae", "skill", "horizon skill", "coverage");
        Comparator<Key> byMetricAndModel = Comparator.comparing(Key::metric).thenComparing(Key::model);
        records.entrySet().stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        () -> new TreeMap<>(byMetricAndModel),
                        Collectors.mapping(record -> parse(record.getValue()), Collectors.toList())))
                .forEach((key, scores) -> table.add(
                        key.metric(),
                        key.model(),
                        Integer.toString(scores.size()),
                        TextTable.quantity(median(scores, "/mae")),
                        TextTable.quantity(median(scores, "/rmse")),
                        TextTable.ratio(median(scores, "/nrmse")),
                        TextTable.ratio(median(scores, "/nmae")),
                        TextTable.ratio(median(scores, "/skill")),
                        TextTable.ratio(median(scores, "/horizon/skill")),
                        TextTable.ratio(median(scores, "/coverage"))));
        out.println("Rolling errors one step ahead, over about the last 288 steps, as medians over series.");
        out.println("Skill above 0 beats the last value. Coverage is of the 0.9 quantile.");
        table.print(out);
    }

    private static JsonNode parse(byte[] record) {
        try {
            return JSON.readTree(record);
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }

    private static double median(List<JsonNode> scores, String field) {
        double[] values = scores.stream()
                .map(score -> score.at(field))
                .filter(JsonNode::isNumber)
                .mapToDouble(JsonNode::doubleValue)
                .toArray();
        Arrays.sort(values);
        return values.length == 0 ? Double.NaN : (values[(values.length - 1) / 2] + values[values.length / 2]) / 2;
    }
}
