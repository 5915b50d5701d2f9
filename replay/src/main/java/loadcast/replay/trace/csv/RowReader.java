package loadcast.replay.trace.csv;

import static loadcast.replay.trace.csv.Layout.NONE;

import java.text.Normalizer;
import java.util.function.ToLongFunction;
import loadcast.replay.trace.Intake;
import loadcast.replay.trace.Machine;
import loadcast.replay.trace.SkippedRows.Reason;
import loadcast.replay.trace.SkippedRows.Series;
import loadcast.replay.trace.csv.Layout.Clock;
import loadcast.replay.trace.csv.Numbers.Outcome;
import loadcast.replay.trace.csv.Targets.Target;
import org.jspecify.annotations.Nullable;

/** Turns the rows of one file into readings. */
final class RowReader {
    private static final long TASK_WINDOW = 300_000;
    private static final long LONGEST_TASK_SPAN = 12 * TASK_WINDOW;

    private final Layout layout;
    private final Intake intake;
    private final Targets targets;
    private final ToLongFunction<Row> times;
    private final Numbers numbers;
    private final RepeatedHeader repeatedHeader;
    private final int shortestRow;
    private char @Nullable [] machineName;
    private @Nullable Machine rowMachine;
    long firstTime = Long.MAX_VALUE;
    long lastTime = Long.MIN_VALUE;

    RowReader(Layout layout, FileCells cells, Targets targets, Intake intake) {
        this.layout = layout;
        this.intake = intake;
        this.targets = targets;
        times = cells.times();
        numbers = cells.numbers();
        repeatedHeader = new RepeatedHeader(layout, cells.place());
        shortestRow = layout.shortestRow();
    }

    /** Returns false if nothing in the row could be read. */
    boolean read(Row row) {
        // Copies of Google's trace differ in their last columns.
        if (row.size() < shortestRow || (row.reaches(layout.width) && layout.clock != Clock.TASK_SPAN)) {
            return skip(row, Reason.MALFORMED, "it has " + row.size() + " cells in place of " + layout.width);
        }
        long time = times.applyAsLong(row);
        long end = layout.clock == Clock.TASK_SPAN ? TimeCells.whole(row, layout.timeColumns.get(1)) / 1_000 : time;
        if (time == TimeCells.UNREADABLE || end < time || end - time > LONGEST_TASK_SPAN) {
            String cell = row.text(layout.timeColumns.get(0));
            return skip(row, Reason.BAD_TIME, "cannot read the time " + Row.quote(cell) + hint(cell));
        }
        if (layout.machineColumn != NONE && !findMachine(row)) {
            return layout.marksInvalid;
        }
        Target[] all = targets.of(row);
        long stamp = layout.clock == Clock.TASK_SPAN ? time - time % TASK_WINDOW : time;
        if (all == null || (layout.machineColumn != NONE && rowMachine == null) || !intake.acceptsTime(stamp)) {
            return all != null;
        }
        firstTime = Math.min(firstTime, time);
        lastTime = Math.max(lastTime, time);
        int unreadable = 0;
        for (Target target : all) {
            Machine machine = target.machine() != null ? target.machine() : rowMachine;
            unreadable += machine == null || readValue(row, target, machine, time, end) ? 0 : 1;
        }
        return unreadable == 0 || unreadable < all.length;
    }

    private static String hint(String time) {
        if (time.matches(".*\\d[eE]\\+\\d+")) {
            return ", whose last digits a spreadsheet has cut off";
        }
        return time.matches(".* [A-Z]{2,4}T\\b.*") ? "; if its zone is the cause, give --trace-zone" : "";
    }

    /** Sets {@link #rowMachine}, to null if it is not selected. Returns false if the name is unfit. */
    private boolean findMachine(Row row) {
        if (machineName != null && row.holds(layout.machineColumn, machineName)) {
            return true;
        }
        String name = row.text(layout.machineColumn);
        if (name.isEmpty() && layout.marksInvalid) {
            return skip(row, Reason.MARKED_INVALID, "the trace leaves this container's name out");
        }
        if (name.indexOf('\ufffd') >= 0) {
            return skip(row, Reason.BAD_NAME, Row.quote(name) + Row.NOT_UTF_8);
        }
        if (!intake.acceptsName("machine", name)) {
            return false;
        }
        machineName = row.copy(layout.machineColumn);
        rowMachine = intake.machine(Normalizer.normalize(name, Normalizer.Form.NFC));
        return true;
    }

    private boolean readValue(Row row, Target target, Machine machine, long time, long end) {
        int column = target.measure().column();
        Outcome outcome = numbers.parse(row, column);
        double value = numbers.value();
        if (outcome == Outcome.NUMBER && target.measure().capacityColumn() != NONE) {
            column = target.measure().capacityColumn();
            outcome = numbers.parse(row, column);
            outcome = outcome == Outcome.NUMBER && numbers.value() <= 0 ? Outcome.MISSING : outcome;
            value = 100 * value / numbers.value();
        }
        if (outcome == Outcome.UNREADABLE) {
            skip(Reason.BAD_VALUE, machine, target, row, column, "no number in the column's unit");
        } else if (outcome == Outcome.MISSING) {
            return true;
        } else if (layout.marksInvalid && (value == -1 || value == 101)) {
            skip(Reason.MARKED_INVALID, machine, target, row, column, "the trace's mark of a bad value");
        } else if (layout.clock == Clock.TASK_SPAN) {
            addShares(machine, target, time, end, value);
        } else {
            intake.add(machine, target.metric(), target.kind(), time, value);
        }
        return outcome != Outcome.UNREADABLE;
    }

    /** A task counts in each window for the share of it that it ran. Google's unit is its largest machine. */
    private void addShares(Machine machine, Target target, long start, long end, double rate) {
        machine.sumShares();
        for (long window = start - start % TASK_WINDOW; window < end; window += TASK_WINDOW) {
            double share = (double) (Math.min(end, window + TASK_WINDOW) - Math.max(start, window)) / TASK_WINDOW;
            if (intake.acceptsTime(window)) {
                intake.add(machine, target.metric(), target.kind(), window, 100 * rate * share);
            }
        }
    }

    private void skip(Reason reason, Machine machine, Target target, Row row, int column, String what) {
        intake.skip(
                reason,
                new Series(machine.name(), target.metric()),
                () -> Row.quote(row.text(column)) + " for " + Row.quote(target.metric())
                        + (row.text(column).contains("\ufffd") ? Row.NOT_UTF_8 : " is " + what));
    }

    /** A comment, or the header again where files were joined, is no fault. Returns whether the row is one. */
    private boolean skip(Row row, Reason reason, String cause) {
        boolean comment = row.text(0).startsWith(reason == Reason.MALFORMED ? "#" : "# ");
        if ((reason == Reason.BAD_TIME && repeatedHeader.matches(row)) || comment) {
            return true;
        }
        intake.skip(reason, null, () -> cause);
        return false;
    }
}
