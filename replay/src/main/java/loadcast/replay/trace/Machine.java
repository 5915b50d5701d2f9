package loadcast.replay.trace;

/** A machine that a source has met and that is selected. There is one object for each name. */
public final class Machine {
    private final String name;
    private final int id;
    private volatile boolean summed;

    Machine(String name, int id) {
        this.name = name;
        this.id = id;
    }

    public String name() {
        return name;
    }

    int id() {
        return id;
    }

    /** Says that its values of one metric and time are shares, such as those of tasks, and are to be added up. */
    public void sumShares() {
        if (!summed) {
            summed = true;
        }
    }

    boolean isSummed() {
        return summed;
    }
}
