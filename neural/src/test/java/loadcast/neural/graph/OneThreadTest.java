package loadcast.neural.graph;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import loadcast.core.model.ModelKind;
import loadcast.neural.network.Blueprint;
import org.junit.jupiter.api.Test;

/** A cluster's JVMs do not start from the launcher, and native libraries read the environment as they load. */
class OneThreadTest {
    /** Prints a hash of the gradient of the largest network, whose products are worth sharing among threads. */
    public static void main(String[] arguments) {
        CompiledNetwork network = CompiledNetwork.of(new Blueprint(ModelKind.GAF_CNN_LSTM, 32, 4, 6, 1, Set.of()));
        Batch batch = network.batch();
        float[] weights = network.initialWeights(1);
        Random random = new Random(1);
        for (float[] values : List.of(weights, batch.series(), batch.images(), batch.targets(), batch.shares())) {
            for (int i = 0; i < values.length; i++) {
                values[i] += 0.1f * (float) random.nextGaussian();
            }
        }
        System.out.println("gradient " + Arrays.hashCode(network.gradient(weights)));
    }

    private static String fork(Map<String, String> threads) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        ProcessBuilder builder = new ProcessBuilder(
                        java,
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        OneThreadTest.class.getName())
                .redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.endsWith("_NUM_THREADS"));
        builder.environment().putAll(threads);
        Process process = builder.start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed.lines()
                .filter(line -> line.startsWith("gradient "))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void theBitsAreThoseOfOneThreadWhenTheEnvironmentSetsNoLimit() throws IOException, InterruptedException {
        assertThat(fork(Map.of())).isEqualTo(fork(Map.of("OMP_NUM_THREADS", "1")));
    }
}
