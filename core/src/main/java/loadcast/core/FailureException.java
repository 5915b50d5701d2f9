package loadcast.core;

/** A failure that the user can act on: exit status 1. The message is one line with the cause and the fix. */
public final class FailureException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public FailureException(String message) {
        super(message);
    }

    public FailureException(String message, Throwable cause) {
        super(message, cause);
    }
}
