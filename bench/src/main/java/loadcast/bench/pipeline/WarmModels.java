package loadcast.bench.pipeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import loadcast.bench.auto.CountedParts;
import loadcast.connectors.format.RecordWriter;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.series.Forecast;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.Slot;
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
        List<Forecast> newest = new ArrayList<>();
        try (Trace past = few.steps(-STEPS, 0)) {
            for (String machine : past.machines()) {
                Map<String, SeriesForecaster> series = new TreeMap<>();
                past.forEachOf(
                        machine,
                        reading -> series.computeIfAbsent(
                                        reading.metric(), metric -> new SeriesForecaster(settings, machine, metric))
                                .observe(
                                        new Slot(
                                                machine,
                                                reading.metric(),
                                                reading.time() / settings.stepMillis(),
                                                (float) reading.value(),
                                                Labels.NONE),
                                        output -> {
                                            if (output instanceof Forecast forecast
                                                    && forecast.time() == past.lastTime()) {
                                                newest.add(forecast);
                                            }
                                        }));
                CountedParts parts = new CountedParts();
                series.values().forEach(each -> each.save(parts, new StateWriter()));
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
