package loadcast.core.slot;

/** Counts what one machine holds against its limits. A metric has one series from its first reading on. */
final class Quota {
    private int used;
    private long waitingBytes;

    int series() {
        return used;
    }

    void addWaiting(long bytes) {
        waitingBytes += bytes;
    }

    boolean hasWaiting() {
        return waitingBytes > 0;
    }

    boolean isOverweight() {
        return waitingBytes > MachineSorter.MAX_WAITING_BYTES;
    }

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
