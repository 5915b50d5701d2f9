package loadcast.core.model.vmwpd;

import static loadcast.core.model.vmwpd.DilatedCnn.WINDOW;

import loadcast.core.kernel.Kernel;
import loadcast.core.model.History;

/** The scratch buffers of one thread. Its series share them, so they stay in the processor's nearest cache. */
record Workspace(DilatedCnn network, float[] values) {
    static final Kernel KERNEL = Kernel.fastest();

    private static final ThreadLocal<Workspace> OF_THREAD =
            ThreadLocal.withInitial(() -> new Workspace(new DilatedCnn(KERNEL), new float[WINDOW + 2]));

    static Workspace ofThisThread() {
        return OF_THREAD.get();
    }

    /** Starts with the {@code WINDOW + 1} values that end {@code age} slots before the newest, oldest first. */
    float[] window(History history, int age) {
        history.recent().copyNewest(WINDOW + 1 + age, values);
        return values;
    }
}
