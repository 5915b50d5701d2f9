package loadcast.neural.graph;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.concurrent.CompletableFuture;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/** Habits of ND4J that a stream job cannot live with. */
final class Library {
    private static boolean loaded;

    private Library() {}

    /**
     * Loads it, if no thread has, and keeps it to the calling thread: with more it is slower, and its results vary.
     * OpenMP has that setting for each caller.
     */
    static synchronized void useOneThread() {
        if (!loaded) {
            load();
            loaded = true;
        }
        Nd4j.getEnvironment().setMaxThreads(1);
        Nd4j.getEnvironment().setMaxMasterThreads(1);
        NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
        openblas_nolapack.blas_set_num_threads(1);
    }

    /**
     * On a thread that nobody interrupts. Flink interrupts a task to cancel it, and a class whose initializer has failed
     * stays unusable until the JVM ends. The wait keeps an interrupt for the caller.
     */
    private static void load() {
        CompletableFuture.runAsync(Nd4j::getEnvironment, task -> new Thread(task, "loading ND4J").start())
                .join();
    }

    /** SameDiff prints each step of this on standard output, where other threads may be writing records. */
    static synchronized SameDiff differentiate(SameDiff graph) {
        PrintStream original = System.out;
        System.setOut(new Muted(original));
        try {
            graph.createGradFunction();
        } finally {
            System.setOut(original);
        }
        return graph.getFunction("grad");
    }

    private static final class Muted extends PrintStream {
        private final Thread muted = Thread.currentThread();

        Muted(OutputStream out) {
            super(out, true);
        }

        @Override
        public void println(String line) {
            if (!Thread.currentThread().equals(muted)) {
                ((PrintStream) out).println(line);
            }
        }
    }
}
