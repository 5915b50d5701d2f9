package loadcast.bench.pipeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import loadcast.bench.MachineSlots;
import loadcast.bench.auto.CountedParts;
import loadcast.connectors.format.RecordWriter;
import loadcast.core.Settings;
import loadcast.core.series.Forecast;
import loadcast.core.series.Output;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import loadcast.replay.trace.Trace;

/** A few machines' models after two weeks, when every season is in reach and a sample costs the most. */
final class WarmModels {
    private static final int MACHINES = 48;
    private static final int STEPS = 4_400;
    private static final Map<String, WarmModels> OF_MODEL = new ConcurrentHashMap<>();

    private final List<CountedParts> machines;
    private final byte[] forecast;

    private WarmModels(List<CountedParts> machines, byte[] forecast) {
        this.machines = machines;
        this.forecast = forecast;
    }

    /** Stores the models of one of the few as those of this machine. */
    void copyTo(String machine, Parts parts) {
        machines.get(Math.floorMod(machine.hashCode(), MACHINES)).copyTo(machine, parts);
    }

    /** A record of middling size. */
    byte[] forecast() {
        return forecast;
    }

    static WarmModels of(Fleet fleet) {
        return OF_MODEL.computeIfAbsent(fleet.model(), model -> train(new Fleet(MACHINES, model)));
    }

    private static WarmModels train(Fleet few) {
        Settings settings = few.settings();
        List<CountedParts> machines = new ArrayList<>();
        List<Output> newest = new ArrayList<>();
        try (Trace past = few.steps(-STEPS, 0)) {
            for (String machine : past.machines()) {
                CountedParts parts = new CountedParts();
                MachineSlots.of(past, machine).forEach((metric, slots) -> {
                    SeriesForecaster series = new SeriesForecaster(settings, machine, metric);
                    List<Output> outputs = new ArrayList<>();
                    slots.forEach(slot -> series.observe(slot, outputs::add));
                    series.save(parts, new StateWriter());
                    newest.add(outputs.stream()
                            .filter(Forecast.class::isInstance)
                            .reduce((older, newer) -> newer)
                            .orElseThrow());
                });
                machines.add(parts);
            }
        }
        List<byte[]> records = newest.stream()
                .map(new RecordWriter()::write)
                .sorted(Comparator.comparingInt(record -> record.length))
                .toList();
        return new WarmModels(machines, records.get(records.size() / 2));
    }
}
