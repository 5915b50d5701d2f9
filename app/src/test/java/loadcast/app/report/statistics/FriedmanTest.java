package loadcast.app.report.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Published values are from Demšar, JMLR 7, 2006: tables 5 and 6, and the example that goes with them. */
class FriedmanTest {
    /** Four variants of C4.5 on 14 data sets, in thousandths of AUC. Table 6 ranks the two 975s of row 13 apart. */
    private static final double[][] AUC = {
        {763, 768, 771, 798}, {599, 591, 590, 569}, {954, 971, 968, 967}, {628, 661, 654, 657},
        {882, 888, 886, 898}, {936, 931, 916, 931}, {661, 668, 609, 685}, {583, 583, 563, 625},
        {775, 838, 866, 875}, {1000, 1000, 1000, 1000}, {940, 962, 965, 962}, {619, 666, 614, 669},
        {972, 981, 975.1, 975}, {957, 978, 946, 970}
    };

    private final Friedman demsar = Friedman.of(Arrays.stream(AUC)
            .map(row -> Arrays.stream(row).map(auc -> 1_000 - auc).toArray())
            .toList());

    @Test
    void reproducesDemsarsExample() {
        assertThat(demsar.meanRanks()).containsExactly(new double[] {3.143, 2.000, 2.893, 1.964}, within(5e-4));
        assertThat(demsar.chiSquared()).isCloseTo(9.28, within(5e-3));
        assertThat(demsar.f()).isCloseTo(3.69, within(5e-3));
        assertThat(demsar.pValue()).isCloseTo(0.0198, within(2e-4));
        assertThat(demsar.criticalDifference(0.05)).isCloseTo(1.25, within(5e-3));
        assertThat(demsar.criticalDifference(0.10)).isCloseTo(1.12, within(5e-3));
    }

    @Test
    void joinsTheModelsThatDemsarCannotTellApart() {
        assertThat(demsar.ties(0.05)).containsExactly(List.of(3, 1, 2, 0));
        assertThat(demsar.ties(0.10)).containsExactly(List.of(3, 1, 2), List.of(2, 0));
    }

    @Test
    void criticalValuesAreThoseOfDemsarsTable() {
        double[] at5 = {1.960, 2.343, 2.569, 2.728, 2.850, 2.949, 3.031, 3.102, 3.164};
        double[] at10 = {1.645, 2.052, 2.291, 2.459, 2.589, 2.693, 2.780, 2.855, 2.920};

        assertThat(criticalValues(0.05)).containsExactly(at5, within(1e-3));
        assertThat(criticalValues(0.10)).containsExactly(at10, within(1e-3));
    }

    private static double[] criticalValues(double alpha) {
        return IntStream.rangeClosed(2, 10)
                .mapToDouble(models -> Nemenyi.criticalValue(models, alpha))
                .toArray();
    }

    @Test
    void sixModelsOnFourDataSetsDifferFromThePublishedDistance() {
        assertThat(Nemenyi.criticalDifference(6, 4, 0.05)).isCloseTo(3.77, within(5e-3));
    }

    @Test
    void agreementProvesLittleOnTwoDataSetsAndMuchOnTwenty() {
        double[] row = {1, 2};

        assertThat(Friedman.of(Collections.nCopies(2, row)).pValue()).isEqualTo(0.5);
        assertThat(Friedman.of(Collections.nCopies(20, row)).ties(0.05)).isEmpty();
    }

    @Test
    void equalModelsDoNotDiffer() {
        assertThat(Friedman.of(Collections.nCopies(9, new double[] {4, 4, 4})).pValue())
                .isEqualTo(1);
    }
}
