package loadcast.connectors.format;

/** A message, or a reading in it, cannot be used. The text gives the cause and the fix. */
public final class BadMessageException extends Exception {
    private static final long serialVersionUID = 1;

    private final Reason reason;

    public BadMessageException(Reason reason, String detail) {
        // No stack trace: a flood of bad messages should cost little.
        super(detail, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    public String detail() {
        return String.valueOf(getMessage());
    }
}
