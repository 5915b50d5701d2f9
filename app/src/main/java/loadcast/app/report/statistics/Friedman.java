package loadcast.app.report.statistics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.distribution.continuous.FDistribution;
import org.hipparchus.stat.ranking.NaturalRanking;

/**
 * Friedman's rank test with the correction of Iman and Davenport, as in Demšar, "Statistical Comparisons of Classifiers
 * over Multiple Data Sets", JMLR 7, 2006. Tied models share their mean rank.
 *
 * @param meanRanks one for each model; 1 is the best
 */
public record Friedman(double[] meanRanks, int dataSets) {
    /** @param errors a row for each of two or more data sets, with the error of each of two or more models */
    public static Friedman of(List<double[]> errors) {
        if (errors.size() < 2 || errors.get(0).length < 2) {
            throw new IllegalArgumentException("The Friedman test needs two models and two data sets");
        }
        NaturalRanking ranking = new NaturalRanking();
        double[] sums = new double[errors.get(0).length];
        for (double[] row : errors) {
            double[] ranks = ranking.rank(row);
            Arrays.setAll(sums, model -> sums[model] + ranks[model]);
        }
        return new Friedman(Arrays.stream(sums).map(sum -> sum / errors.size()).toArray(), errors.size());
    }

    public double chiSquared() {
        int k = meanRanks.length;
        double spread = Arrays.stream(meanRanks)
                .map(rank -> Math.pow(rank - (k + 1) / 2.0, 2))
                .sum();
        return 12.0 * dataSets * spread / (k * (k + 1));
    }

    /** The corrected statistic. It is infinite when every data set gives the same order. */
    public double f() {
        return (dataSets - 1) * chiSquared() / Math.max(0, dataSets * (meanRanks.length - 1.0) - chiSquared());
    }

    /** The chance of an {@link #f} this high if the models do not differ. */
    public double pValue() {
        double degrees = meanRanks.length - 1;
        if (Double.isInfinite(f())) {
            // The F distribution would say zero, even for two data sets. This is the exact chance of one order in all.
            double orders =
                    IntStream.rangeClosed(1, meanRanks.length).asDoubleStream().reduce(1, (a, b) -> a * b);
            return Math.pow(orders, 1 - dataSets);
        }
        return 1 - new FDistribution(degrees, degrees * (dataSets - 1)).cumulativeProbability(f());
    }

    public double criticalDifference(double alpha) {
        return Nemenyi.criticalDifference(meanRanks.length, dataSets, alpha);
    }

    /** The models' indexes, the best first. */
    public List<Integer> order() {
        return IntStream.range(0, meanRanks.length)
                .boxed()
                .sorted(Comparator.comparingDouble(model -> meanRanks[model]))
                .toList();
    }

    /** The largest groups of models that cannot be told apart, each in {@link #order}: all, if the test fails. */
    public List<List<Integer>> ties(double alpha) {
        List<Integer> order = order();
        double difference = pValue() < alpha ? criticalDifference(alpha) : Double.POSITIVE_INFINITY;
        List<List<Integer>> groups = new ArrayList<>();
        for (int first = 0, end = 0; first < order.size(); first++) {
            int before = end;
            while (end < order.size() && meanRanks[order.get(end)] - meanRanks[order.get(first)] < difference) {
                end++;
            }
            if (end > before && end - first > 1) {
                groups.add(order.subList(first, end));
            }
        }
        return groups;
    }
}
