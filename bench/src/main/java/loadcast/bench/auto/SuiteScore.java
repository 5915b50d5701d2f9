package loadcast.bench.auto;

import java.util.Collection;
import java.util.List;
import java.util.function.ToDoubleFunction;
import loadcast.bench.Figures;
import loadcast.core.model.auto.Gate;

/** Geometric means of the ratios, plain means of the coverages, and the highest {@code mae} of any series. */
record SuiteScore(
        double mae, double pinball, double peak, double cover90, double cover99, double coverPeak, double worst) {
    static SuiteScore of(List<Load> suite, Gate gate, int horizon) {
        return over(suite.stream()
                .map(load -> new SeriesScore(load, gate, horizon).summary())
                .toList());
    }

    static SuiteScore over(Collection<SuiteScore> parts) {
        return new SuiteScore(
                Math.exp(mean(parts, part -> Math.log(part.mae))),
                Math.exp(mean(parts, part -> Math.log(part.pinball))),
                Math.exp(mean(parts, part -> Math.log(part.peak))),
                mean(parts, SuiteScore::cover90),
                mean(parts, SuiteScore::cover99),
                mean(parts, SuiteScore::coverPeak),
                parts.stream().mapToDouble(SuiteScore::worst).max().orElseThrow());
    }

    private static double mean(Collection<SuiteScore> parts, ToDoubleFunction<SuiteScore> figure) {
        return parts.stream().mapToDouble(figure).average().orElseThrow();
    }

    SuiteScore print(String name) {
        Figures.print(name + ".mae", mae, "ratio");
        Figures.print(name + ".pinball", pinball, "ratio");
        Figures.print(name + ".peak", peak, "ratio");
        Figures.print(name + ".cover90", cover90, "share");
        Figures.print(name + ".cover99", cover99, "share");
        Figures.print(name + ".coverpeak", coverPeak, "share");
        Figures.print(name + ".worst", worst, "ratio");
        return this;
    }
}
