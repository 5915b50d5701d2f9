package loadcast.core.model.auto;

import java.util.Arrays;
import loadcast.core.model.History;
import loadcast.core.model.SlidingWindow;

/** The newest slots in rising order. It follows from the history, and so is not stored. */
final class SortedWindow {
    private final float[] sorted;
    private int size;

    SortedWindow(int capacity) {
        sorted = new float[capacity];
    }

    /** Call at every observed slot. */
    void follow(History history) {
        SlidingWindow recent = history.recent();
        if (size < sorted.length || !history.isUnbroken()) {
            rebuild(recent);
            return;
        }
        float leaving = recent.ago(size);
        float coming = history.newest() + 0f;
        int at = 0;
        for (int i = 0; i < size; i++) {
            at += sorted[i] < leaving ? 1 : 0;
        }
        for (; at + 1 < size && sorted[at + 1] < coming; at++) {
            sorted[at] = sorted[at + 1];
        }
        for (; at > 0 && sorted[at - 1] > coming; at--) {
            sorted[at] = sorted[at - 1];
        }
        sorted[at] = coming;
    }

    /** Needed only when a forecast is asked of a model that was just read. */
    void ensure(History history) {
        if (size == 0) {
            rebuild(history.recent());
        }
    }

    private void rebuild(SlidingWindow recent) {
        size = Math.min(sorted.length, recent.size());
        for (int age = 0; age < size; age++) {
            sorted[age] = recent.ago(age) + 0f; // The sum has one zero, not two that sort apart.
        }
        Arrays.sort(sorted, 0, size);
    }

    float quantile(float level) {
        return sorted[(int) (level * (size - 1) + 0.5f)];
    }

    float median() {
        return sorted[(size - 1) / 2] / 2 + sorted[size / 2] / 2;
    }
}
