package loadcast.app.report.evaluation;

import java.util.EnumMap;
import java.util.Map;
import loadcast.core.slot.Ignored;

/** What came of one series' readings: its slots, the gaps between them, and the readings that are in none. */
public final class SeriesInput {
    private final Map<Ignored, Long> ignored = new EnumMap<>(Ignored.class);
    private long newest;
    private long observed;
    private long missing;
    private long longestGap;

    void observe(long slot) {
        long gap = observed++ == 0 ? 0 : Math.max(0, slot - newest - 1);
        missing += gap;
        longestGap = Math.max(longestGap, gap);
        newest = slot;
    }

    void ignore(Ignored why) {
        ignored.merge(why, 1L, Long::sum);
    }

    /** Slots that had a sample. */
    public long observed() {
        return observed;
    }

    /** Slots that had none, between the first and the last that had. */
    public long missing() {
        return missing;
    }

    /** In slots. */
    public long longestGap() {
        return longestGap;
    }

    public long ignored(Ignored why) {
        return ignored.getOrDefault(why, 0L);
    }
}
