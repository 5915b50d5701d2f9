package loadcast.app.demo;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import loadcast.app.cli.TextTable;
import loadcast.app.report.evaluation.Averages;
import loadcast.connectors.format.RecordReader;
import loadcast.core.score.Errors;
import loadcast.core.series.Score;

/** The newest score record of each series and model, and a table that sums them up. */
final class LatestScores {
    private static final JsonFactory JSON = new JsonFactory();

    private record Key(String machine, String metric, String model) {}

    private record Row(String metric, String model) {}

    private final Map<Key, byte[]> records = new ConcurrentHashMap<>();
    private final Set<String> groupBy;

    /** @param groupBy the labels whose groups get rows of their own, since their sums are on another scale */
    LatestScores(Set<String> groupBy) {
        this.groupBy = groupBy;
    }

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
        Comparator<Row> order = Comparator.comparing(Row::metric).thenComparing(Row::model);
        records.values().stream()
                .flatMap(record -> RecordReader.score(record).stream())
                .collect(Collectors.groupingBy(this::rowOf, () -> new TreeMap<>(order), Collectors.toList()))
                .forEach((row, scores) -> table.add(
                        row.metric(),
                        row.model(),
                        Integer.toString(scores.size()),
                        TextTable.quantity(median(scores, Score::next, Errors::mae)),
                        TextTable.quantity(median(scores, Score::next, Errors::rmse)),
                        TextTable.ratio(median(scores, Score::next, Errors::nrmse)),
                        TextTable.ratio(median(scores, Score::next, Errors::nmae)),
                        TextTable.ratio(median(scores, Score::next, Errors::skill)),
                        TextTable.ratio(median(scores, Score::horizon, Errors::skill)),
                        TextTable.ratio(median(scores, Score::next, Errors::coverage))));
        out.println("Rolling errors one step ahead, over about the last 288 steps, as medians over series.");
        out.println("Skill above 0 beats the last value. Coverage is of the 0.9 quantile.");
        table.print(out);
    }

    private Row rowOf(Score score) {
        String label = score.machine().substring(0, Math.max(0, score.machine().indexOf('=')));
        return new Row(groupBy.contains(label) ? score.metric() + " by " + label : score.metric(), score.model());
    }

    private static double median(List<Score> scores, Function<Score, Errors> errors, ToDoubleFunction<Errors> figure) {
        return Averages.median(scores, score -> figure.applyAsDouble(errors.apply(score)));
    }
}
