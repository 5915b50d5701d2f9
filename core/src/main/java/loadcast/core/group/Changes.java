package loadcast.core.group;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import loadcast.core.slot.Share;

/** Adds up shares where they arise, so that a group of any size is told little and seldom. */
public final class Changes {
    /** About 10 MB. */
    private static final int MOST_CELLS = 50_000;

    private final Consumer<Change> to;
    private final Map<Change.Key, Change> gathered = new HashMap<>();
    private int cells;

    public Changes(Consumer<Change> to) {
        this.to = to;
    }

    public void add(Share share) {
        Change change = gathered.computeIfAbsent(new Change.Key(share.group(), share.metric()), Change::new);
        cells -= change.cells().size();
        change.add(share);
        cells += change.cells().size();
        if (cells >= MOST_CELLS) {
            flush();
        }
    }

    public void flush() {
        gathered.values().forEach(to);
        gathered.clear();
        cells = 0;
    }
}
