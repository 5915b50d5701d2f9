package loadcast.core.deep;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import loadcast.core.signal.SomSmoother;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** A SOM for each track of one series' windows, and what it has made of the slots so far. */
final class Smoothers {
    private record Smoother(SomSmoother map, Trail smoothed) {}

    private final long seed;
    private final Map<String, Smoother> smoothers = new LinkedHashMap<>();

    Smoothers(long seed) {
        this.seed = seed;
    }

    /** Learns each track's newest sample, once, and returns each track's smoothed window, which holds it since. */
    List<float[]> smooth(Window window) {
        long slot = window.slot().index();
        smoothers
                .keySet()
                .retainAll(window.tracks().stream().map(Window.Track::metric).toList());
        List<float[]> windows = new ArrayList<>();
        for (Window.Track track : window.tracks()) {
            Smoother smoother = of(track.metric());
            long sampled = slot - track.age();
            if (!smoother.smoothed().covers(sampled)) {
                smoother.smoothed().add(sampled, smoother.map().smooth(track.newest()));
            }
            windows.add(smoother.smoothed().upTo(slot, Window.SPAN));
        }
        return windows;
    }

    private Smoother of(String metric) {
        return smoothers.computeIfAbsent(
                metric, name -> new Smoother(new SomSmoother(seed), new Trail(Window.SPAN, 1)));
    }

    /** {@code varint n | n times: string metric, map, smoothed} */
    void write(StateWriter out) {
        out.writeCount(smoothers.size());
        smoothers.forEach((metric, smoother) -> {
            out.writeString(metric);
            smoother.map().write(out);
            smoother.smoothed().write(out);
        });
    }

    void read(StateReader in) {
        for (int left = in.readCount(); left > 0; left--) {
            Smoother smoother = of(in.readString());
            smoother.map().read(in);
            smoother.smoothed().read(in);
        }
    }
}
