package loadcast.app.cli;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import sun.misc.Signal;
import sun.misc.SignalHandler;

/**
 * Turns Ctrl-C and SIGTERM into a request that a command stop in its own time. A shutdown hook would not do: Flink's and
 * Kafka's hooks run beside it, and take the cluster apart before the savepoint is written.
 */
public final class StopSignal implements AutoCloseable {
    private static final int SIGNALLED = 128;

    private final CountDownLatch raised = new CountDownLatch(1);
    private final Signal interrupt = new Signal("INT");
    private final Signal terminate = new Signal("TERM");
    private final SignalHandler usualInterrupt = Signal.handle(interrupt, this::handle);
    private final SignalHandler usualTerminate = Signal.handle(terminate, this::handle);

    private void handle(Signal signal) {
        if (isRaised()) {
            Runtime.getRuntime().halt(SIGNALLED + signal.getNumber());
        }
        raise();
    }

    public void raise() {
        raised.countDown();
    }

    public boolean isRaised() {
        return raised.getCount() == 0;
    }

    /** Sleeps, unless the signal comes first. Returns whether it has come. */
    public boolean await(Duration atMost) {
        try {
            return raised.await(atMost.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException interrupted) {
            raise();
            return true;
        }
    }

    /** For work that is of no use half done. */
    public void throwIfRaised() {
        if (isRaised()) {
            throw new CancellationException();
        }
    }

    @Override
    public void close() {
        Signal.handle(interrupt, usualInterrupt);
        Signal.handle(terminate, usualTerminate);
    }
}
