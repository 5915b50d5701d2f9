package loadcast.replay.prometheus;

/** A request was refused for its size, so fewer points may pass. */
final class TooLargeException extends Exception {
    private static final long serialVersionUID = 1;

    TooLargeException(String cause) {
        super(cause);
    }
}
