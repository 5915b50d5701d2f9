package loadcast.app.serve.view;

import java.util.List;

/** One metric of one machine: the tracks that have a forecast, at least one, with the preferred model's first. */
public record Series(List<Track> tracks) {
    public String metric() {
        return tracks.get(0).metric();
    }

    /** The newest value that any model has seen. A deep model may be some slots behind. */
    public float observed() {
        Track newest = tracks.get(0);
        for (Track track : tracks) {
            newest = track.time() > newest.time() ? track : newest;
        }
        return newest.observed();
    }
}
