package loadcast.app.serve.web;

import java.util.EnumSet;
import java.util.Set;
import loadcast.app.serve.view.Diagnosis;
import loadcast.app.serve.view.Track;
import loadcast.core.Ids;
import loadcast.core.series.Status;

/** The views of the fleet. A series may be in several. */
enum Concern {
    ALL,
    HOT,
    IDLE,
    POOR,
    STALE,
    GROUPS;

    private static final float HOT_FROM = 90;
    private static final float IDLE_UNDER = 10;

    static Set<Concern> of(Track track, boolean fresh, float peak) {
        Set<Concern> concerns = EnumSet.of(ALL);
        if (track.isGroup()) {
            concerns.add(GROUPS);
        }
        if (!fresh) {
            concerns.add(STALE);
            return concerns;
        }
        if (track.isPercent() && peak >= HOT_FROM) {
            concerns.add(HOT);
        }
        if (track.isPercent() && peak < IDLE_UNDER) {
            concerns.add(IDLE);
        }
        if (track.status() == Status.SPARSE || track.status() == Status.RESET || Diagnosis.isPoor(track.score())) {
            concerns.add(POOR);
        }
        return concerns;
    }

    /** As the API spells it. */
    @Override
    public String toString() {
        return Ids.of(this);
    }
}
