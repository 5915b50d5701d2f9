package loadcast.core.deep;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * Which other metric each of one series' input channels stands for. Weights and stored examples rely on that, so a
 * metric keeps its channel while it is absent.
 */
final class Channels {
    private static final int OTHERS = Window.TRACKS - 1;

    private final List<String> reserved;
    private final List<String> holders = new ArrayList<>();
    private final int[] absences = new int[OTHERS];

    /** @param reserved the metrics that the first channels belong to, present or not */
    Channels(List<String> reserved) {
        this.reserved = reserved;
    }

    /**
     * Takes one slot of the series, and returns the metric of each channel from 1 on.
     *
     * @param present the other metrics that the slot can see, the most wanted first
     */
    List<String> assign(List<String> present) {
        if (holders.size() < reserved.size()
                || !holders.subList(0, reserved.size()).equals(reserved)) {
            clear();
            holders.addAll(reserved);
        }
        for (int i = 0; i < holders.size(); i++) {
            absences[i] = present.contains(holders.get(i)) ? 0 : Math.min(absences[i] + 1, Example.REMEMBERED);
        }
        present.stream().filter(metric -> !holders.contains(metric)).forEachOrdered(this::admit);
        return List.copyOf(holders);
    }

    /** Into a channel that was never used, or else one whose metric has been gone as long as examples are kept. */
    private void admit(String metric) {
        if (holders.size() < OTHERS) {
            holders.add(metric);
            return;
        }
        for (int i = reserved.size(); i < OTHERS; i++) {
            if (absences[i] == Example.REMEMBERED) {
                holders.set(i, metric);
                absences[i] = 0;
                return;
            }
        }
    }

    void clear() {
        holders.clear();
        Arrays.fill(absences, 0);
    }

    /** {@code varint n | n times: string metric, varint slots absent} */
    void write(StateWriter out) {
        out.writeCount(holders.size());
        for (int i = 0; i < holders.size(); i++) {
            out.writeString(holders.get(i));
            out.writeInt(absences[i]);
        }
    }

    void read(StateReader in) {
        int count = in.readCount();
        for (int i = 0; i < count; i++) {
            holders.add(in.readString());
            absences[i] = in.readInt();
        }
    }
}
