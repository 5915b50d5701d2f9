package loadcast.app.report.statistics;

import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.LegendreRuleFactory;
import org.hipparchus.analysis.solvers.UnivariateSolverUtils;
import org.hipparchus.distribution.continuous.NormalDistribution;

/** Nemenyi's test of all pairs, for any number of models. */
public final class Nemenyi {
    private static final NormalDistribution NORMAL = new NormalDistribution();

    /** Beyond this, a standard normal value has no weight. */
    private static final double REACH = 7;

    /** From -1 to 1. Hipparchus' factory for any range takes a tenth of a second to start. */
    private static final GaussIntegrator INTEGRATOR = new GaussIntegrator(new LegendreRuleFactory().getRule(64));

    private Nemenyi() {}

    /** Two models differ at level {@code alpha} if their mean ranks are at least this far apart. */
    public static double criticalDifference(int models, int dataSets, double alpha) {
        return criticalValue(models, alpha) * Math.sqrt(models * (models + 1) / (6.0 * dataSets));
    }

    /** The upper quantile of the studentized range at infinite degrees of freedom, over the root of two. */
    static double criticalValue(int models, double alpha) {
        return UnivariateSolverUtils.solve(range -> rangeBelow(range, models) - (1 - alpha), 0, 12) / Math.sqrt(2);
    }

    /** The chance that so many standard normal values lie within this range: one is the lowest, at z. */
    private static double rangeBelow(double range, int values) {
        return values
                * REACH
                * INTEGRATOR.integrate(share -> {
                    double z = REACH * share;
                    return NORMAL.density(z) * Math.pow(NORMAL.probability(z, z + range), values - 1);
                });
    }
}
