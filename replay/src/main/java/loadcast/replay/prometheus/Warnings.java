package loadcast.replay.prometheus;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Lines for the user, each given out once. Safe for many threads. */
final class Warnings {
    /** A server may word the same warning anew for every request. */
    private static final int MOST = 50;

    private final Set<String> seen = new HashSet<>();
    private final List<String> waiting = new ArrayList<>();

    synchronized void add(String line) {
        if (seen.size() < MOST && seen.add(line)) {
            waiting.add(line);
        }
    }

    synchronized List<String> take() {
        List<String> lines = List.copyOf(waiting);
        waiting.clear();
        return lines;
    }
}
