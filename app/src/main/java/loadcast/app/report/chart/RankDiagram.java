package loadcast.app.report.chart;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Locale;
import loadcast.app.report.statistics.Friedman;

/** A critical-difference diagram: models on an axis of mean rank, with a bar across those that cannot be told apart. */
public final class RankDiagram {
    private static final int WIDTH = 520;
    private static final int MARGIN = 160;
    private static final int RULER = 22;
    private static final int AXIS = 58;
    private static final int TIE_GAP = 9;
    private static final int ROW = 22;

    private RankDiagram() {}

    public static DomContent draw(List<String> models, Friedman test, double alpha) {
        int count = models.size();
        int leftCount = (count + 1) / 2;
        List<List<Integer>> ties = test.ties(alpha);
        int firstRow = AXIS + ROW + TIE_GAP * ties.size();
        ContainerTag<?> image = Svg.image(WIDTH, firstRow + ROW * leftCount, "Mean rank of each model");

        double difference = test.criticalDifference(alpha);
        double rulerEnd = Math.min(WIDTH, x(1 + difference, count));
        image.with(
                Svg.label(
                        "tick",
                        "start",
                        MARGIN,
                        RULER - 10,
                        String.format(Locale.ROOT, "critical difference %.2f", difference)),
                Svg.segment("stem", MARGIN, RULER, rulerEnd, RULER),
                Svg.segment("stem", MARGIN, RULER - 4, MARGIN, RULER + 4),
                Svg.segment("stem", rulerEnd, RULER - 4, rulerEnd, RULER + 4),
                Svg.segment("axis", MARGIN, AXIS, WIDTH - MARGIN, AXIS));
        for (int rank = 1; rank <= count; rank++) {
            double x = x(rank, count);
            image.with(
                    Svg.segment("axis", x, AXIS - 5, x, AXIS),
                    Svg.label("tick", "middle", x, AXIS - 10, Integer.toString(rank)));
        }

        List<Integer> order = test.order();
        for (int place = 0; place < count; place++) {
            boolean left = place < leftCount;
            double rank = test.meanRanks()[order.get(place)];
            int y = firstRow + ROW * (left ? place : count - 1 - place);
            int end = left ? MARGIN - 8 : WIDTH - MARGIN + 8;
            String name = String.format(Locale.ROOT, "%s %.2f", models.get(order.get(place)), rank);
            image.with(
                    Svg.path("stem", "M" + Svg.point(x(rank, count), AXIS) + "V" + y + "H" + end),
                    Svg.label("name", left ? "end" : "start", end + (left ? -5 : 5), y + 4, name));
        }
        for (int i = 0; i < ties.size(); i++) {
            List<Integer> tie = ties.get(i);
            int y = AXIS + TIE_GAP * (i + 1);
            double from = x(test.meanRanks()[tie.get(0)], count);
            double to = x(test.meanRanks()[tie.get(tie.size() - 1)], count);
            image.with(Svg.segment("tie", from - 3, y, to + 3, y));
        }
        return image;
    }

    private static double x(double rank, int models) {
        return MARGIN + (rank - 1) / (models - 1) * (WIDTH - 2 * MARGIN);
    }
}
