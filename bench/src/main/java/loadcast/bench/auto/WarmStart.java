package loadcast.bench.auto;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.stream.IntStream;
import loadcast.bench.Figures;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.series.Forecast;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.Slot;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "warm-start", description = "A model's loss right after it is added, over its loss had it always run.")
@SuppressWarnings("NullAway.Init") // picocli sets it.
public final class WarmStart implements Runnable {
    private static final int SCORED = 48;
    private static final int CHANGES_IN_A_SERIES = 4;

    @Parameters(paramLabel = "TRACES", description = "The folder of public traces.")
    private Path folder;

    @Option(names = "--model", description = "A light model. Default: ${DEFAULT-VALUE}.")
    private String model = "auto";

    @Option(names = "--horizon", paramLabel = "STEPS", description = "Default: ${DEFAULT-VALUE}.")
    private int horizon = 12;

    private long rehearsalNanos;
    private int rehearsals;

    /** Sums over series, each in units of its own mean step. */
    private static final class Loss {
        double absolute;
        double pinball;
    }

    @Override
    public void run() {
        new PublicTraces(folder).suites().forEach((suite, loads) -> {
            Loss always = new Loss();
            Loss warm = new Loss();
            Loss cold = new Loss();
            loads.forEach(load -> measure(load, always, warm, cold));
            Figures.print(suite + ".warm.mae", warm.absolute / always.absolute, "ratio");
            Figures.print(suite + ".cold.mae", cold.absolute / always.absolute, "ratio");
            Figures.print(suite + ".warm.pinball90", warm.pinball / always.pinball, "ratio");
            Figures.print(suite + ".cold.pinball90", cold.pinball / always.pinball, "ratio");
        });
        Figures.print("rehearsal", (double) rehearsalNanos / 1e6 / rehearsals, "ms/series");
    }

    private void measure(Load load, Loss always, Loss warm, Loss cold) {
        String step = "--step=" + load.step() + "s";
        Settings wanted = Settings.of(step, "--models=" + model, "--horizon=" + horizon);
        SeriesForecaster unchanged = new SeriesForecaster(wanted, "m", "cpu");
        SeriesForecaster before =
                SeriesForecaster.load(Settings.of(step, "--models=naive"), "m", "cpu", new CountedParts());
        int last = load.values().length - SCORED - horizon;
        int done = 0;
        for (int i = 1; i <= CHANGES_IN_A_SERIES; i++) {
            int change = last / 2 + last / 2 * i / CHANGES_IN_A_SERIES;
            feed(unchanged, load, done, change, new Loss());
            feed(before, load, done, change, new Loss());
            Parts parts = new CountedParts();
            before.save(parts, new StateWriter());
            rehearsalNanos -= ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            SeriesForecaster changed = SeriesForecaster.load(wanted, "m", "cpu", parts);
            rehearsalNanos += ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            rehearsals++;
            done = change + SCORED;
            feed(changed, load, change, done, warm);
            feed(new SeriesForecaster(wanted, "m", "cpu"), load, change, done, cold);
            feed(unchanged, load, change, done, always);
            feed(before, load, change, done, new Loss());
        }
    }

    private void feed(SeriesForecaster series, Load load, int from, int to, Loss loss) {
        float[] values = load.values();
        double unit = IntStream.range(1, values.length)
                .mapToDouble(t -> Math.abs(values[t] - values[t - 1]))
                .filter(Double::isFinite)
                .average()
                .orElseThrow();
        IntStream.range(from, to)
                .filter(t -> !Float.isNaN(values[t]))
                .forEach(t -> series.observe(new Slot("m", "cpu", t, values[t], Labels.NONE), output -> {
                    if (output instanceof Forecast forecast) {
                        score(forecast.prediction(), values, t, unit, loss);
                    }
                }));
    }

    private void score(Prediction prediction, float[] values, int origin, double unit, Loss loss) {
        for (int i = 0; i < horizon; i++) {
            float actual = values[origin + 1 + i];
            if (!Float.isNaN(actual)) {
                loss.absolute += Math.abs(actual - prediction.median()[i]) / unit;
                loss.pinball += SeriesScore.pinball(actual - prediction.quantile(Quantile.P90)[i], 0.9) / unit;
            }
        }
    }
}
