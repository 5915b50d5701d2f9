package loadcast.app.cli;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Locale;

/**
 * Shows how far long work is, with its rate and the time left: on a terminal as one line that is rewritten, and in a
 * log as a line now and then. Work that ends soon shows nothing. Any thread may update it.
 */
public final class ProgressLine implements AutoCloseable {
    /** The launcher sets this, since Java cannot tell where standard error leads. */
    private static final boolean TERMINAL = Boolean.getBoolean("loadcast.terminal");

    private static final long PERIOD =
            Duration.ofMillis(TERMINAL ? 500 : 10_000).toNanos();
    private static final String CLEAR_LINE = "\r\033[K";

    private final PrintWriter err;
    private final String task;
    private final String unit;
    private final long started = System.nanoTime();
    private volatile long nextShow = started + PERIOD;
    private boolean shown;

    /** As in {@code new ProgressLine(err, "Replaying", "samples")}. */
    public ProgressLine(PrintWriter err, String task, String unit) {
        this.err = err;
        this.task = task;
        this.unit = unit;
    }

    /** @param total zero for work without an end */
    public void update(long done, long total) {
        if (System.nanoTime() - nextShow >= 0) {
            show(done, total);
        }
    }

    private synchronized void show(long done, long total) {
        long now = System.nanoTime();
        if (now - nextShow < 0) {
            return;
        }
        // Work without an end would fill a log.
        nextShow = now + (TERMINAL || total > 0 ? PERIOD : 6 * PERIOD);
        double rate = done * 1e9 / (double) (now - started);
        String line = task + ": " + amount((double) done) + (total > 0 ? " of " + amount((double) total) : "") + " "
                + unit + ", " + amount(rate) + "/s";
        if (done > 0 && total > done) {
            long left = Math.round((double) (total - done) / rate);
            line += String.format(Locale.ROOT, ", %d:%02d left", left / 60, left % 60);
        }
        err.print(TERMINAL ? CLEAR_LINE + line : line + System.lineSeparator());
        err.flush();
        shown = true;
    }

    /** Prints a message on a line of its own. */
    public synchronized void say(String message) {
        close();
        err.println(message);
    }

    private static String amount(double count) {
        if (count < 1e3) {
            return String.format(Locale.ROOT, "%.0f", count);
        }
        int thousands = Math.min(4, (int) Math.log10(count) / 3);
        return String.format(Locale.ROOT, "%.1f%c", count / Math.pow(1e3, thousands), "kMGT".charAt(thousands - 1));
    }

    @Override
    public synchronized void close() {
        if (TERMINAL && shown) {
            err.print(CLEAR_LINE);
            err.flush();
        }
    }
}
