package loadcast.app.report.evaluation;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;

/** Times the models on one thread, at a sample of the slots: reading a clock costs as much as a cheap model. */
final class Stopwatch {
    /** A prime falls in step with no model's own rhythm. */
    private static final int SLOTS_BETWEEN_TIMINGS = 61;

    private static final long SUSPICIOUS_NANOS = 50_000;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private int slotsLeft = SLOTS_BETWEEN_TIMINGS;
    private long wallStart;
    private long cpuStart;

    void nextSlot() {
        slotsLeft = (slotsLeft == 0 ? SLOTS_BETWEEN_TIMINGS : slotsLeft) - 1;
    }

    void start() {
        if (slotsLeft == 0) {
            cpuStart = THREADS.getCurrentThreadCpuTime();
            wallStart = System.nanoTime();
        }
    }

    /** Nanoseconds since {@link #start}, or zero if this slot is not timed. */
    long stop() {
        if (slotsLeft != 0) {
            return 0;
        }
        long wall = System.nanoTime() - wallStart;
        // The CPU clock is too slow for a short time, but it alone tells a long one from a wait for a core.
        return wall < SUSPICIOUS_NANOS ? wall : THREADS.getCurrentThreadCpuTime() - cpuStart;
    }
}
