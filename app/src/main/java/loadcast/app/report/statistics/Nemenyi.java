package loadcast.app.report.statistics;

import org.hipparchus.analysis.integration.gauss.GaussIntegrator;
import org.hipparchus.analysis.integration.gauss.GaussIntegratorFactory;
import org.hipparchus.analysis.solvers.UnivariateSolverUtils;
import org.hipparchus.distribution.continuous.NormalDistribution;

/** Nemenyi's test of all pairs, for any number of models. */
public final class Nemenyi {
    private static final NormalDistribution NORMAL = new NormalDistribution();
    private static final GaussIntegrator INTEGRATOR = new GaussIntegratorFactory().legendre(64, -7, 7);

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
                * INTEGRATOR.integrate(z -> NORMAL.density(z) * Math.pow(NORMAL.probability(z, z + range), values - 1));
    }
}
