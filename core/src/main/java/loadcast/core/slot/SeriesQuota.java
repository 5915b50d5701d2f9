package loadcast.core.slot;

/** Counts a machine's series against {@link MachineSorter#MAX_SERIES}. A metric has one from its first reading on. */
final class SeriesQuota {
    private int used;

    boolean hasRoom() {
        return used < MachineSorter.MAX_SERIES;
    }

    /** Returns whether there was room for one more. */
    boolean take() {
        boolean hadRoom = hasRoom();
        used += hadRoom ? 1 : 0;
        return hadRoom;
    }

    void reset(int series) {
        used = series;
    }
}
