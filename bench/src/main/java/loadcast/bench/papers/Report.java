package loadcast.bench.papers;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import loadcast.app.report.statistics.Friedman;
import loadcast.bench.Figures;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;

/** One paper's figures. Each is a mean over the splits, and then has a mean and a deviation over the seeds. */
final class Report {
    private static final double LEVEL = 0.05;
    private static final int DIGITS = 4;

    private final Paper paper;
    private final int seeds;

    /** By row, seed and split. A row that uses no seed has one. */
    private final Map<String, List<List<Results.Kept>>> cells = new HashMap<>();

    Report(Paper paper, int seeds, Results results) {
        this.paper = paper;
        this.seeds = seeds;
        for (Paper.Row row : paper.rows()) {
            cells.put(
                    row.id(),
                    IntStream.rangeClosed(1, seeds)
                            .mapToObj(seed -> paper.cells(row, seed).stream()
                                    .map(results::of)
                                    .toList())
                            .filter(splits -> !splits.isEmpty())
                            .toList());
        }
    }

    /** NaN if the row has no such figure. */
    private double value(String row, String figure, int seed) {
        List<List<Results.Kept>> bySeed = Objects.requireNonNull(cells.get(row), row);
        return bySeed.get(seed % bySeed.size()).stream()
                .mapToDouble(cell -> cell.figures().getOrDefault(figure, Double.NaN))
                .average()
                .orElseThrow();
    }

    private SummaryStatistics overSeeds(String row, String figure) {
        SummaryStatistics values = new SummaryStatistics();
        IntStream.range(0, seeds).forEach(seed -> values.addValue(value(row, figure, seed)));
        return values;
    }

    /** In percent, seed by seed. */
    private SummaryStatistics change(String row, String baseline, String figure) {
        SummaryStatistics changes = new SummaryStatistics();
        IntStream.range(0, seeds)
                .forEach(
                        seed -> changes.addValue(100 * (value(row, figure, seed) / value(baseline, figure, seed) - 1)));
        return changes;
    }

    /** As in the paper, the data sets are the parts of the split. */
    private Friedman friedman() {
        return Friedman.of(paper.splits().get(0).parts().stream()
                .map(part -> paper.ranked().stream()
                        .mapToDouble(
                                row -> overSeeds(row, part.name() + ".rmse").getMean())
                        .toArray())
                .toList());
    }

    private double cpuSeconds() {
        return cells.values().stream()
                .flatMap(List::stream)
                .flatMap(List::stream)
                .mapToDouble(Results.Kept::cpuSeconds)
                .sum();
    }

    void print() {
        String prefix = paper.model().id() + ".";
        Figures.print(prefix + "series", paper.splits().size(), "count");
        Figures.print(prefix + "seeds", seeds, "count");
        Figures.print(prefix + "cpu", cpuSeconds(), "s");
        for (Paper.Row row : paper.rows()) {
            for (Paper.Column column : paper.columns()) {
                SummaryStatistics values = overSeeds(row.id(), column.figure());
                if (!Double.isNaN(values.getMean())) {
                    String name = prefix + row.id() + "." + column.figure();
                    Figures.print(name, values.getMean(), column.unit());
                    if (seeds > 1) {
                        Figures.print(name + ".deviation", values.getStandardDeviation(), column.unit());
                    }
                }
            }
        }
        if (!paper.ranked().isEmpty()) {
            Friedman test = friedman();
            Figures.print(prefix + "friedman.f", test.f(), "ratio");
            Figures.print(prefix + "friedman.p", test.pValue(), "probability");
            Figures.print(prefix + "friedman.critical-difference", test.criticalDifference(LEVEL), "ranks");
        }
    }

    String markdown() {
        String size = String.format(
                Locale.ROOT,
                "Series: %d, of %,d slots. Seeds: %d. CPU time: %.0f s.\n",
                paper.splits().size(),
                paper.splits().get(0).series().size(),
                seeds,
                cpuSeconds());
        return size + "\n" + claims() + "\n" + measurements() + (paper.ranked().isEmpty() ? "" : "\n" + ranks());
    }

    private String claims() {
        List<List<String>> lines = new ArrayList<>();
        lines.add(List.of("", "Published", "Measured"));
        for (Paper.Claim claim : paper.claims()) {
            String measured = claim.baseline() == null
                    ? number(overSeeds(claim.row(), claim.figure()))
                    : percent(change(claim.row(), claim.baseline(), claim.figure()));
            lines.add(List.of(claim.label(), claim.published(), measured));
        }
        return table(lines);
    }

    private String measurements() {
        Paper.Column first = paper.columns().get(0);
        List<List<String>> lines = new ArrayList<>();
        lines.add(line("", paper.columns().stream().map(Paper.Column::heading), first.heading() + " against `naive`"));
        for (Paper.Row row : paper.rows()) {
            lines.add(line(
                    row.label(),
                    paper.columns().stream().map(column -> number(overSeeds(row.id(), column.figure()))),
                    row.id().equals(Paper.NAIVE) ? "" : percent(change(row.id(), Paper.NAIVE, first.figure()))));
        }
        return table(lines);
    }

    private String ranks() {
        Friedman test = friedman();
        String order = test.order().stream()
                .map(model -> label(paper.ranked().get(model)) + " "
                        + String.format(Locale.ROOT, "%.2f", test.meanRanks()[model]))
                .collect(joining(", "));
        return String.format(Locale.ROOT, """
                Corrected Friedman test on RMSE: F = %.1f, p = %.2g. Nemenyi's critical difference at %s is %.2f.
                Mean ranks: %s.
                """, test.f(), test.pValue(), LEVEL, test.criticalDifference(LEVEL), order);
    }

    private String label(String id) {
        return paper.rows().stream()
                .filter(row -> row.id().equals(id))
                .findFirst()
                .orElseThrow()
                .label();
    }

    private static List<String> line(String first, Stream<String> middle, String last) {
        return Stream.concat(Stream.concat(Stream.of(first), middle), Stream.of(last))
                .toList();
    }

    private static String table(List<List<String>> lines) {
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            boolean heading = text.isEmpty();
            line.forEach(cell -> text.append(cell.isEmpty() ? "| " : "| " + cell + " "));
            text.append("|\n").append(heading ? "| --- ".repeat(line.size()) + "|\n" : "");
        }
        return text.toString();
    }

    /** To four digits, and the deviation to as many places. */
    private static String number(SummaryStatistics values) {
        if (!Double.isFinite(values.getMean())) {
            return "";
        }
        BigDecimal mean = new BigDecimal(values.getMean(), new MathContext(DIGITS));
        int places = Math.max(0, DIGITS - mean.precision() + mean.scale());
        return spread(values, "%,." + places + "f", " ± %,." + places + "f");
    }

    private static String percent(SummaryStatistics values) {
        return spread(values, "%+.1f%%", " ± %.1f");
    }

    private static String spread(SummaryStatistics values, String mean, String deviation) {
        String format = values.getStandardDeviation() > 0 ? mean + deviation : mean;
        return String.format(Locale.ROOT, format, values.getMean(), values.getStandardDeviation())
                .replace('-', '−');
    }
}
