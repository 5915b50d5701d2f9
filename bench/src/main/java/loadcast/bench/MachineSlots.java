package loadcast.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import loadcast.app.backtest.MachinePipeline;
import loadcast.core.Durations;
import loadcast.core.Settings;
import loadcast.core.series.Output;
import loadcast.core.slot.Slot;
import loadcast.replay.trace.Trace;

/** The slots that the models would see of one machine. */
public final class MachineSlots {
    private MachineSlots() {}

    /** By metric, at the trace's own step. */
    public static Map<String, List<Slot>> of(Trace trace, String machine) {
        Settings cheapest = Settings.of("--step=" + Durations.format(trace.step()), "--models=naive");
        Map<String, List<Slot>> byMetric = new LinkedHashMap<>();
        MachinePipeline.run(cheapest, trace, machine, new MachinePipeline.Listener() {
            @Override
            public void accept(Output output) {}

            @Override
            public void slot(Slot slot) {
                byMetric.computeIfAbsent(slot.metric(), metric -> new ArrayList<>())
                        .add(slot);
            }
        });
        return byMetric;
    }
}
