package loadcast.core.model.auto;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import loadcast.core.Settings;
import loadcast.core.model.History;
import loadcast.core.model.Leads;
import loadcast.core.model.Ledger;
import loadcast.core.model.ModelContext;
import loadcast.core.model.Prediction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs auto in fresh JVMs, from their first interpreted step to compiled code, with and without vectors. */
class SameBitsTest {
    private static final String VECTORS = "--add-modules=jdk.incubator.vector";
    private static final int ROUNDS = 3;
    private static final int STEPS = 8_000;

    @ParameterizedTest
    @ValueSource(strings = {"-Xmixed", VECTORS, VECTORS + " -XX:MaxVectorSize=16"})
    void givesTheSameBitsAndAllocatesNothingOnceCompiled(String options) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of(options.split(" ", -1)));
        command.addAll(List.of("-Xbatch", "-cp", System.getProperty("java.class.path"), Steps.class.getName()));

        Process child = new ProcessBuilder(command).redirectErrorStream(true).start();

        assertThat(child.inputReader().lines()).contains("hash " + Steps.run()[0], "bytes a step 0");
    }

    static final class Steps {
        public static void main(String[] arguments) {
            long[] result = run();
            System.out.println("hash " + result[0]);
            System.out.println("bytes a step " + result[1]);
        }

        /** A hash of every forecast, and the fewest bytes that a step allocated on average in a round. */
        static long[] run() {
            ThreadMXBean thread = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            Settings settings = Settings.of("--step", "5m");
            History history = new History();
            history.startArchive(settings.step());
            Ledger ledger = new Ledger(new Leads(settings.horizon()));
            Prediction prediction = new Prediction(settings.horizon());
            Auto auto = new Auto(new ModelContext(settings, 1));
            Random random = new Random(1);
            long hash = 0;
            long allocated = Long.MAX_VALUE;
            for (int round = 0; round < ROUNDS; round++) {
                long before = thread.getCurrentThreadAllocatedBytes();
                for (int t = 0; t < STEPS; t++) {
                    history.add(history.slot() + 1, t % 37 == 0 ? 50 : random.nextInt(7) - 2);
                    ledger.advance(history);
                    auto.learn(history, ledger);
                    auto.forecast(history, prediction);
                    ledger.record(history, prediction, 1);
                    hash = 31 * hash + Arrays.hashCode(prediction.median()) + Float.hashCode(prediction.peak());
                }
                allocated = Math.min(allocated, thread.getCurrentThreadAllocatedBytes() - before);
            }
            return new long[] {hash, allocated / STEPS};
        }
    }
}
