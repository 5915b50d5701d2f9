package loadcast.core.model;

import loadcast.core.kernel.CubeRoots;
import loadcast.core.kernel.Kernel;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * The newest values of a long sequence, at two bytes each. A page is sealed when it is full, as {@link CubeRoots}
 * around its median. That has no unit, keeps an idle level exact, and leaves detail beside an outlier.
 */
final class Tier {
    static final int PAGE = 64;
    static final int BYTES_IN_PAGE = PAGE * Short.BYTES + 2 * Float.BYTES;

    private static final Kernel KERNEL = Kernel.fastest();

    private final short[] codes;
    private final float[] medians;
    private final float[] reaches;
    private final float[] open = new float[PAGE];
    private int openSize;
    private int nextPage;
    private int sealedPages;
    private long seals;

    @SuppressWarnings("UnusedVariable") // Keeps the JIT from dropping the loads.
    private int prefetched;

    Tier(int pages) {
        codes = new short[pages * PAGE];
        medians = new float[pages];
        reaches = new float[pages];
    }

    int size() {
        return sealedPages * PAGE + openSize;
    }

    /** Rises whenever what {@link #writeSealed} writes has changed. */
    long seals() {
        return seals;
    }

    /** Adds a value many times, at no more than the cost of filling the tier. */
    void add(float value, long times) {
        for (long left = Math.min(times, codes.length + PAGE); left > 0; left--) {
            open[openSize++] = value;
            if (openSize == PAGE) {
                seal();
            }
        }
    }

    /** The value added {@code age} values before the newest; {@code age} is below {@link #size()}. */
    float ago(int age) {
        if (age < openSize) {
            return open[openSize - 1 - age];
        }
        int at = indexOf(age);
        return CubeRoots.decoded(codes[at], medians[at / PAGE], reaches[at / PAGE]);
    }

    /** Copies {@code count} values, from that of {@code age} towards the newest. */
    void copy(int age, int count, float[] into, int offset) {
        int sealed = Math.max(0, Math.min(count, age + 1 - openSize));
        for (int done = 0; done < sealed; ) {
            int at = indexOf(age - done);
            int run = Math.min(sealed - done, PAGE - at % PAGE);
            KERNEL.decode(codes, at, run, medians[at / PAGE], reaches[at / PAGE], into, offset + done);
            done += run;
        }
        if (sealed < count) {
            System.arraycopy(open, openSize - 1 - (age - sealed), into, offset + sealed, count - sealed);
        }
    }

    /** Starts to bring the values just after that of {@code age} into the cache. */
    void prefetch(int age) {
        if (age >= openSize && age < size()) {
            int at = indexOf(age);
            prefetched += codes[at] + codes[Math.min(at + Kernel.BLOCK, codes.length) - 1];
        }
    }

    private int indexOf(int age) {
        int at = nextPage * PAGE + openSize - 1 - age;
        return at < 0 ? at + codes.length : at;
    }

    private void seal() {
        float median = openMedian();
        float reach = 0;
        for (float value : open) {
            reach = Math.max(reach, Math.abs(value - median));
        }
        for (int i = 0; i < PAGE; i++) {
            codes[nextPage * PAGE + i] = CubeRoots.encoded(open[i], median, reach);
        }
        medians[nextPage] = median;
        reaches[nextPage] = reach;
        nextPage = (nextPage + 1) % medians.length;
        sealedPages = Math.min(sealedPages + 1, medians.length);
        openSize = 0;
        seals++;
    }

    /** By counting, since the values must keep their order and a step allocates nothing. */
    private float openMedian() {
        float median = Float.NEGATIVE_INFINITY;
        float tooHigh = Float.POSITIVE_INFINITY;
        for (float candidate : open) {
            if (candidate > median && candidate < tooHigh) {
                int lower = 0;
                for (float value : open) {
                    lower += value < candidate ? 1 : 0;
                }
                median = lower <= PAGE / 2 ? candidate : median;
                tooHigh = lower <= PAGE / 2 ? tooHigh : candidate;
            }
        }
        return median;
    }

    /** {@code varint size | f32[size] values} */
    void writeOpen(StateWriter out) {
        out.writeInt(openSize);
        out.writeFloats(open, 0, openSize);
    }

    void readOpen(StateReader in) {
        openSize = in.readIndex(PAGE);
        in.readFloats(open, 0, openSize);
    }

    /** {@code varint nextPage, pages | f32[pages] medians, reaches | i16[pages * 64] codes} */
    void writeSealed(StateWriter out) {
        out.writeInt(nextPage);
        out.writeInt(sealedPages);
        out.writeFloats(medians, 0, sealedPages);
        out.writeFloats(reaches, 0, sealedPages);
        out.writeShorts(codes, sealedPages * PAGE);
    }

    void readSealed(StateReader in) {
        nextPage = in.readIndex(medians.length);
        sealedPages = in.readIndex(medians.length + 1);
        in.readFloats(medians, 0, sealedPages);
        in.readFloats(reaches, 0, sealedPages);
        in.readShorts(codes, sealedPages * PAGE);
    }
}
