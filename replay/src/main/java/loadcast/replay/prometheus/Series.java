package loadcast.replay.prometheus;

import loadcast.core.Labels;
import loadcast.replay.trace.Intake;
import loadcast.replay.trace.Machine;

/**
 * One series' points within a page.
 *
 * @param machine empty if no label names it
 */
record Series(String machine, String metric, Labels labels, long[] times, double[] values) {
    boolean isNamed() {
        return !machine.isEmpty();
    }

    void addTo(Intake intake) {
        intake.locateBy(() -> "Prometheus, " + metric + " of " + machine);
        Machine owner = intake.acceptsName("machine", machine) ? intake.machine(machine) : null;
        if (owner != null) {
            int kind = intake.kind(metric, labels);
            for (int i = 0; i < times.length; i++) {
                if (intake.acceptsTime(times[i])) {
                    intake.add(owner, metric, kind, times[i], values[i]);
                }
            }
        }
    }
}
