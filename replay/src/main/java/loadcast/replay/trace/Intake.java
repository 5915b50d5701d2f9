package loadcast.replay.trace;

import java.time.Duration;
import java.time.Instant;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.core.Times;
import loadcast.replay.trace.SkippedRows.Example;
import loadcast.replay.trace.SkippedRows.Reason;
import loadcast.replay.trace.SkippedRows.Series;
import org.jspecify.annotations.Nullable;

/**
 * Takes the readings of one {@link Source}, on one thread. It applies the selection, and skips what the Kafka job would
 * reject. {@link #add(Reading)} does all of that; a reader in a hurry looks up a machine and a kind once for many values.
 */
public final class Intake {
    private final Catalog catalog;
    private final Selection selection;
    private final Batch batch;
    private final LongConsumer progress;
    private final long latestAllowed = System.currentTimeMillis() + Times.MAX_AHEAD.toMillis();
    private final SkipTally skipped = new SkipTally();
    private Supplier<String> place = () -> "input";
    private @Nullable Duration step;
    private long firstTime = Long.MAX_VALUE;
    private long lastTime = Long.MIN_VALUE;
    private long firstOffered = Long.MAX_VALUE;
    private long lastOffered = Long.MIN_VALUE;

    /** What is left of an intake when its source has ended. Offered times include those outside the selection. */
    record Summary(
            SkipTally skipped,
            @Nullable Duration step,
            long firstTime,
            long lastTime,
            long firstOffered,
            long lastOffered) {}

    Intake(Catalog catalog, Selection selection, Batch batch, LongConsumer progress) {
        this.catalog = catalog;
        this.selection = selection;
        this.batch = batch;
        this.progress = progress;
    }

    /** Says how to tell where the source is, as {@code file:line}, when something is skipped. */
    public void locateBy(Supplier<String> currentPlace) {
        place = currentPlace;
    }

    /** For a format that fixes its interval. */
    public void declareStep(Duration interval) {
        step = interval;
    }

    /** Reports progress, and ends a read that has been called off. */
    public void consumed(long bytes) {
        progress.accept(bytes);
    }

    public void add(Reading reading) {
        if (!acceptsName("machine", reading.machine()) || !acceptsName("metric", reading.metric())) {
            return;
        }
        Machine machine = machine(reading.machine());
        String metric = metric(reading.metric(), true);
        if (machine != null && reading.metric().equals(metric) && acceptsTime(reading.time())) {
            add(machine, reading.metric(), catalog.id(Kind.of(reading)), reading.time(), reading.value());
        }
    }

    /** The time must have passed {@link #acceptsTime}. */
    public void add(Machine machine, String metric, int kind, long time, double value) {
        if (Reading.isUsable(value)) {
            batch.add(machine.id(), kind, time, value);
            firstTime = Math.min(firstTime, time);
            lastTime = Math.max(lastTime, time);
        } else {
            skip(Reason.UNUSABLE_VALUE, new Series(machine.name(), metric), () -> metric + " is " + value);
        }
    }

    /** Null if it is not selected. */
    public @Nullable Machine machine(String name) {
        return catalog.machine(name);
    }

    /** The name to store a metric under, or null if it is not selected. Unless {@code byDefault}, it must be named. */
    public @Nullable String metric(String name, boolean byDefault) {
        return catalog.metric(name, byDefault);
    }

    public int kind(String metric, Labels labels) {
        return kind(metric, labels, Part.WHOLE);
    }

    public int kind(String metric, Labels labels, Part part) {
        return catalog.id(new Kind(metric, labels, part));
    }

    /** Reports a name that is empty or too long. */
    public boolean acceptsName(String role, String name) {
        if (name.isEmpty() || name.length() > Reading.MAX_NAME_LENGTH) {
            String fault = name.isEmpty() ? "no name" : "a name of over " + Reading.MAX_NAME_LENGTH + " characters";
            skip(Reason.BAD_NAME, null, () -> "the " + role + " has " + fault);
            return false;
        }
        return true;
    }

    /** Whether a time is selected. Reports one that cannot be right. */
    public boolean acceptsTime(long time) {
        if (time < 0) {
            skip(Reason.BAD_TIME, null, () -> "the time is before 1970");
            return false;
        }
        if (time > latestAllowed) {
            skip(Reason.FUTURE_TIME, null, () -> "the time " + Instant.ofEpochMilli(time) + " is in the future");
            return false;
        }
        firstOffered = Math.min(firstOffered, time);
        lastOffered = Math.max(lastOffered, time);
        return time >= selection.from() && time < selection.to();
    }

    public void skip(Reason reason, @Nullable Series series, Supplier<String> cause) {
        skip(reason, 1, series, cause);
    }

    public void skip(Reason reason, long rows, @Nullable Series series, Supplier<String> cause) {
        if (skipped.count(reason, rows, series)) {
            skipped.add(new Example(reason, place.get(), cause.get()));
        }
    }

    /** Passes a line on to the user. */
    public void warn(String line) {
        skipped.warn(line);
    }

    /** What this source has skipped so far. */
    public SkippedRows skipped() {
        return skipped.result();
    }

    Summary finish() {
        batch.flush();
        return new Summary(skipped, step, firstTime, lastTime, firstOffered, lastOffered);
    }
}
