package loadcast.core.signal;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What all the preprocessing promises, whatever the window and the JVM. */
class AnyInputTest {
    private static final int LENGTH = 96;
    private static final String VECTORS = "--add-modules=jdk.incubator.vector";

    /** If it changes, so do the forecasts of a job that is upgraded in place. */
    private static final int HASH = -1649415843;

    @ParameterizedTest
    @ValueSource(doubles = {0, Float.MIN_VALUE, 1e-30, 1, 1e24, -1e24})
    void awkwardWindowsGiveFiniteResults(double unit) {
        List<IntToDoubleFunction> shapes = List.of(
                t -> 1, t -> t == LENGTH - 1 ? 1 : 0, t -> t == 0 ? 1 : 0, t -> t % 2, t -> t * t, t -> t < 90 ? 0 : 1);
        for (IntToDoubleFunction shape : shapes) {
            float[] window = Signals.times(Signals.of(LENGTH, shape), unit);
            Vmd vmd = new Vmd(LENGTH);
            float[] denoised = new float[LENGTH];

            new VmdDenoiser(vmd).denoise(window, 10, 200, denoised);
            float[] smoothed = SomSmootherTest.smooth(new SomSmoother(1), window);

            assertThat(Signals.rmsError(denoised, smoothed)).isFinite();
            for (VmdObjective objective : VmdObjective.values()) {
                assertThat(objective.cost(vmd, window, 10, 200)).isFinite();
            }
        }
    }

    /** Powers of two, which round nothing. */
    @ParameterizedTest
    @ValueSource(doubles = {0x1p-80, 0x1p80})
    void theUnitChangesNothingButTheUnit(double unit) {
        float[] window = Signals.load(LENGTH, 1);
        float[] scaled = Signals.times(window, unit);
        Vmd vmd = new Vmd(LENGTH);
        for (VmdObjective objective : VmdObjective.values()) {
            assertThat(objective.cost(vmd, scaled, 5, 2000)).isEqualTo(objective.cost(vmd, window, 5, 2000));
        }

        new VmdDenoiser(vmd).denoise(window, 5, 2000, window);
        new VmdDenoiser(vmd).denoise(scaled, 5, 2000, scaled);

        assertThat(scaled).containsExactly(Signals.times(window, unit));
    }

    @ParameterizedTest
    @ValueSource(strings = {"-XX:TieredStopAtLevel=1", VECTORS, VECTORS + " -XX:MaxVectorSize=16"})
    void everyJvmGivesTheSameBitsAndAllocatesNothingOnceCompiled(String options) throws IOException {
        List<String> command = new ArrayList<>(List.of(options.split(" ")));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xbatch", "-cp", System.getProperty("java.class.path"), Sliding.class.getName()));

        Process sliding = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(sliding.inputReader().lines()).contains("hash " + HASH, "bytes a window 0");
    }

    static final class Sliding {
        private static final int WINDOWS = 1000;

        public static void main(String[] arguments) {
            ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            float[] series = Signals.load(WINDOWS + LENGTH, 1);
            float[] window = new float[LENGTH];
            VmdDenoiser denoiser = new VmdDenoiser(new Vmd(LENGTH));
            SomSmoother smoother = new SomSmoother(1);
            int hash = 0;
            long allocated = 0;
            for (int round = 0; round < 3; round++) {
                long before = thread.getCurrentThreadAllocatedBytes();
                for (int first = 0; first < WINDOWS; first++) {
                    System.arraycopy(series, first, window, 0, LENGTH);
                    denoiser.denoise(window, 5, 2000, window);
                    hash = 31 * hash + Arrays.hashCode(window);
                }
                allocated = thread.getCurrentThreadAllocatedBytes() - before;
                hash += Arrays.hashCode(SomSmootherTest.smooth(smoother, series));
            }
            System.out.println("hash " + hash);
            System.out.println("bytes a window " + allocated / WINDOWS);
        }
    }
}
