package loadcast.bench.papers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import loadcast.core.model.ModelKind;
import loadcast.core.series.Forecast;
import loadcast.core.series.SeriesForecaster;

/** A model of the main lane, as the job runs it: it goes on learning from each slot once that is observed. */
record LightModel(ModelKind kind, Map<String, String> options) implements Method {
    LightModel(ModelKind kind) {
        this(kind, Map.of());
    }

    @Override
    public Outcome run(Split split, long seed) {
        Series series = split.series();
        var model =
                new SeriesForecaster(split.settings(seed, options), List.of(kind), series.machine(), series.metric());
        List<float[]> forecasts = new ArrayList<>();
        for (int position = 0; position < series.size(); position++) {
            model.observe(series.slot(position), output -> {
                if (output instanceof Forecast forecast) {
                    forecasts.add(forecast.prediction().median());
                }
            });
        }
        return new Outcome(forecasts.subList(split.firstOrigin(), series.size()));
    }

    @Override
    public boolean usesSeed() {
        return kind == ModelKind.VMWPD;
    }
}
