package loadcast.replay.synthetic;

import java.time.Duration;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import loadcast.core.Reading;
import loadcast.replay.trace.SkippedRows;
import loadcast.replay.trace.Trace;

/**
 * A made-up fleet that reports {@code cpu} and {@code memory}, with daily cycles, cron spikes, level shifts, leaks, idle
 * machines and gaps. A value depends on the seed, the machine and the slot alone, so any stretch of time can be had, in
 * any order and in constant memory.
 */
public final class SyntheticFleet {
    private final SortedMap<String, SyntheticMachine> machines = new TreeMap<>();
    private final long stepMillis;
    private final SyntheticMachine latecomer;
    private long latecomerJoinsAt = Long.MIN_VALUE;

    public SyntheticFleet(long seed, int machines, Duration step) {
        if (machines < 1 || step.toMillis() < 1) {
            throw new IllegalArgumentException("A fleet needs a machine and a positive step");
        }
        for (int number = 0; number < machines; number++) {
            SyntheticMachine machine = new SyntheticMachine(seed, number);
            this.machines.put(machine.name(), machine);
        }
        stepMillis = step.toMillis();
        latecomer = this.machines.values().iterator().next();
    }

    /** Keeps the first machine silent until this time, as if it joined then, and returns its name. */
    public String delayOneMachine(long joinsAt) {
        latecomerJoinsAt = joinsAt;
        return latecomer.name();
    }

    private boolean reports(SyntheticMachine machine, long time) {
        return machine.reportsAt(time) && (machine != latecomer || time >= latecomerJoinsAt);
    }

    /** The slots that start at or after {@code from} and before {@code to}, in epoch milliseconds. */
    public Trace trace(long from, long to) {
        long first = -Math.floorDiv(-from, stepMillis) * stepMillis;
        if (first >= to) {
            throw new IllegalArgumentException("No slot starts from " + from + " to " + to);
        }
        return new Stretch(first, Math.floorDiv(to - 1, stepMillis) * stepMillis);
    }

    /** The whole fleet's readings for the slot that holds this time. */
    public void forEachAt(long time, Consumer<Reading> to) {
        long slotStart = Math.floorDiv(time, stepMillis) * stepMillis;
        machines.values().forEach(machine -> report(machine, slotStart, to));
    }

    private void report(SyntheticMachine machine, long time, Consumer<Reading> to) {
        if (reports(machine, time)) {
            to.accept(new Reading(machine.name(), "cpu", time, machine.cpu(time, stepMillis), machine.labels()));
            to.accept(new Reading(machine.name(), "memory", time, machine.memory(time), machine.labels()));
        }
    }

    private final class Stretch implements Trace {
        private final long first;
        private final long last;

        Stretch(long first, long last) {
            this.first = first;
            this.last = last;
        }

        @Override
        public long readings() {
            long count = 0;
            for (SyntheticMachine machine : machines.values()) {
                for (long time = first; time <= last; time += stepMillis) {
                    count += reports(machine, time) ? 2 : 0;
                }
            }
            return count;
        }

        @Override
        public long firstTime() {
            return first;
        }

        @Override
        public long lastTime() {
            return last;
        }

        @Override
        public Duration step() {
            return Duration.ofMillis(stepMillis);
        }

        @Override
        public List<String> machines() {
            return List.copyOf(machines.keySet());
        }

        @Override
        public void forEachOf(String name, Consumer<Reading> to) {
            SyntheticMachine machine = machines.get(name);
            for (long time = first; machine != null && time <= last; time += stepMillis) {
                report(machine, time, to);
            }
        }

        @Override
        public void forEachByTime(Consumer<Reading> to) {
            for (long time = first; time <= last; time += stepMillis) {
                forEachAt(time, to);
            }
        }

        @Override
        public SkippedRows skipped() {
            return SkippedRows.NONE;
        }

        @Override
        public void close() {}
    }
}
