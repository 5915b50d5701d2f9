package loadcast.replay.trace;

/** A file has no layout of a trace. In a folder it is skipped and reported; named by the user, it stops the read. */
public final class NotATraceException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Follows the file's name and a colon, and has no full stop at its end. */
    public NotATraceException(String causeAndFix) {
        super(causeAndFix);
    }
}
