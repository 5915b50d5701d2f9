package loadcast.core.signal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.core.signal.Signals.tone;
import static loadcast.core.signal.VmdObjective.RECONSTRUCTION_ERROR;
import static loadcast.core.signal.VmdObjective.SEPARATION;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import loadcast.core.RealTraces;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Over the paper's ranges: K from 3 to 10, and α from 200 to 5,000. */
class VmdObjectiveTest {
    private static final int[] ALPHAS = {200, 350, 600, 1000, 1700, 3000, 5000};
    private static final int LENGTH = 96;
    private static final int WINDOWS = 30;

    private record Optimum(int modes, int alpha) {}

    @Test
    void onALevelAndFourTonesSeparationFindsFiveModesAndReconstructionErrorTheCorner() {
        float[] tones = Signals.of(
                LENGTH * WINDOWS, t -> 10 + 2 * tone(0.08, t) + tone(0.21, t) + 1.5 * tone(0.3, t) + tone(0.42, t));
        float[] series = Signals.noisy(tones, 0.6, 1);

        Optimum separated = optimum(SEPARATION, series);

        assertThat(separated.modes()).isEqualTo(5);
        assertThat(separated.alpha()).isStrictlyBetween(200, 5000);
        assertThat(optimum(RECONSTRUCTION_ERROR, series)).isEqualTo(new Optimum(10, 200));
    }

    @ParameterizedTest
    @CsvSource({
        "alibaba/machine_usage_m_25.csv.gz, 2, 6",
        "azure/azure-cpu-0.csv.gz, 5, 1",
        "bitbrains/rnd-2013-9/1.csv.gz, 4, 1"
    })
    void onRealLoadSeparationHasAnInteriorOptimumAndReconstructionErrorHasNone(String file, int column, int perSlot)
            throws IOException {
        double[] samples;
        try (InputStream in = new GZIPInputStream(Files.newInputStream(RealTraces.get(file)))) {
            samples = new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .skip(1)
                    .mapToDouble(line -> Double.parseDouble(line.split("[,;]", -1)[column]))
                    .toArray();
        }
        float[] series = Signals.of(
                LENGTH * WINDOWS,
                t -> Arrays.stream(samples, t * perSlot, (t + 1) * perSlot).sum() / perSlot);

        Optimum separated = optimum(SEPARATION, series);

        assertThat(separated.modes()).isStrictlyBetween(3, 10);
        assertThat(separated.alpha()).isStrictlyBetween(200, 5000);
        assertThat(optimum(RECONSTRUCTION_ERROR, series)).isEqualTo(new Optimum(10, 200));
    }

    private static Optimum optimum(VmdObjective objective, float[] series) {
        Vmd vmd = new Vmd(LENGTH);
        Optimum best = null;
        double least = Double.POSITIVE_INFINITY;
        for (int modes = 3; modes <= 10; modes++) {
            for (int alpha : ALPHAS) {
                double cost = 0;
                for (int first = 0; first < series.length; first += LENGTH) {
                    cost += objective.cost(vmd, Arrays.copyOfRange(series, first, first + LENGTH), modes, alpha);
                }
                if (cost < least) {
                    least = cost;
                    best = new Optimum(modes, alpha);
                }
            }
        }
        return best;
    }
}
