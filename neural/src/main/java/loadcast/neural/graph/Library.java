package loadcast.neural.graph;

import java.io.OutputStream;
import java.io.PrintStream;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.nd4j.autodiff.samediff.SameDiff;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/** Two habits of ND4J that a stream job cannot live with. */
final class Library {
    private Library() {}

    /**
     * Loads it, if no thread has, and keeps it to the calling thread: with more it is slower, and its results vary.
     * OpenMP has that setting for each caller.
     */
    static synchronized void useOneThread() {
        Nd4j.getEnvironment().setMaxThreads(1);
        Nd4j.getEnvironment().setMaxMasterThreads(1);
        NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
        openblas_nolapack.blas_set_num_threads(1);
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
