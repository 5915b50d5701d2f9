package loadcast.replay.trace;

/** One input of a trace, such as a file. Sources are read in parallel, each on one thread. */
public interface Source {
    /** For the progress bar; 0 if unknown. */
    long bytes();

    /** Pushes its readings in any order. Throws {@link loadcast.core.UsageException} if it cannot be read. */
    void readInto(Intake intake);
}
