package loadcast.core.model.vmwpd;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Trains in fresh JVMs, from their first interpreted step to fully compiled code, at each width of vector. */
class EveryJvmTest {
    private static final String VECTORS = "--add-modules=jdk.incubator.vector";
    private static final int STEPS = 10_000;
    private static final int ROUNDS = 4;

    /** Of the state after all rounds. If it changes, so do the forecasts of a job that is upgraded in place. */
    private static final int STATE_HASH = -1659209826;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                VECTORS,
                VECTORS + " -XX:MaxVectorSize=32",
                VECTORS + " -XX:MaxVectorSize=16",
                VECTORS + " -XX:TieredStopAtLevel=1"
            })
    void givesTheSameBitsAndAllocatesNothingOnceCompiled(String options) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        options.lines().forEach(line -> command.addAll(List.of(line.split(" "))));
        // Compiling in the foreground makes the warm-up a matter of steps, however busy the machine.
        command.addAll(List.of("-Xbatch", "-cp", System.getProperty("java.class.path"), Training.class.getName()));

        Process training = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(training.inputReader().lines()).contains("state " + STATE_HASH, "bytes a step 0");
    }

    static final class Training {
        public static void main(String[] arguments) {
            ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            Driver driver = new Driver();
            float[] values = Driver.spikes(STEPS);
            for (int t = 500; t < STEPS; t += 500) {
                values[t] = 1e4f; // Saturates tanh.
                Arrays.fill(values, t + 1, t + 120, 0); // Makes ties in the pool.
            }
            long allocated = 0;
            for (int round = 0; round < ROUNDS; round++) {
                long before = thread.getCurrentThreadAllocatedBytes();
                for (float value : values) {
                    driver.observe(value);
                }
                allocated = thread.getCurrentThreadAllocatedBytes() - before;
            }
            System.out.println("state " + Arrays.hashCode(driver.state()));
            System.out.println("bytes a step " + allocated / STEPS);
        }
    }
}
