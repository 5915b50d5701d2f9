package loadcast.app.replay;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.replay.trace.SkippedRows;
import loadcast.replay.trace.Trace;

/** A trace with {@code shift} milliseconds added to every time. */
record ShiftedTrace(Trace original, long shift) implements Trace {

    /** Moves it by whole steps, so that samples which shared a slot still do, to end within a step before now. */
    static ShiftedTrace endingAt(long now, Trace trace, Duration step) {
        long distance = now - trace.lastTime();
        return new ShiftedTrace(trace, distance - Math.floorMod(distance, step.toMillis()));
    }

    @Override
    public long readings() {
        return original.readings();
    }

    @Override
    public long firstTime() {
        return original.firstTime() + shift;
    }

    @Override
    public long lastTime() {
        return original.lastTime() + shift;
    }

    @Override
    public Duration step() {
        return original.step();
    }

    @Override
    public List<String> machines() {
        return original.machines();
    }

    @Override
    public void forEachOf(String machine, Consumer<Reading> to) {
        original.forEachOf(machine, reading -> to.accept(shifted(reading)));
    }

    @Override
    public void forEachByTime(Consumer<Reading> to) {
        original.forEachByTime(reading -> to.accept(shifted(reading)));
    }

    private Reading shifted(Reading it) {
        return new Reading(it.machine(), it.metric(), it.time() + shift, it.value(), it.labels(), shifted(it.part()));
    }

    /** Zero is an unknown start, and a mean's is no time. */
    private Part shifted(Part it) {
        return it.since() == 0 || it.role() == Part.Role.MEAN
                ? it
                : new Part(it.role(), it.unit(), it.state(), it.since() + shift);
    }

    @Override
    public SkippedRows skipped() {
        return original.skipped();
    }

    @Override
    public void close() {
        original.close();
    }
}
