package loadcast.bench.papers;

import java.util.List;
import java.util.stream.Stream;
import loadcast.core.model.ModelKind;
import org.jspecify.annotations.Nullable;

/**
 * One paper's experiment, and what to report of it.
 *
 * @param ranked the rows that the Friedman test compares over the splits' parts; empty if the paper has none
 */
record Paper(
        ModelKind model,
        List<Split> splits,
        List<Row> rows,
        List<Column> columns,
        List<Claim> claims,
        List<String> ranked) {

    static final String NAIVE = "naive";

    record Row(String id, String label, Method method) {}

    /** @param figure as a {@link Cell} names it */
    record Column(String figure, String heading, String unit) {}

    /** A published figure: that of a row or, with a {@code baseline}, its change from that row's. */
    record Claim(
            String label,
            String published,
            String figure,
            String row,
            @Nullable String baseline) {}

    /** The given rows, after the two that every table starts with. */
    static List<Row> besideNaiveAndAuto(Row... rows) {
        return Stream.concat(
                        Stream.of(
                                new Row(NAIVE, "`naive`, the last value", new LightModel(ModelKind.NAIVE)),
                                new Row("auto", "`auto`", new LightModel(ModelKind.AUTO))),
                        Stream.of(rows))
                .toList();
    }

    /** One for each split, or none if the seed would only repeat the first. */
    List<Cell> cells(Row row, int seed) {
        return seed > 1 && !row.method().usesSeed()
                ? List.of()
                : splits.stream().map(split -> new Cell(row, split, seed)).toList();
    }

    List<Cell> cells(int seed) {
        return rows.stream().flatMap(row -> cells(row, seed).stream()).toList();
    }
}
