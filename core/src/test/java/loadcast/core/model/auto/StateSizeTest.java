package loadcast.core.model.auto;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import loadcast.core.Labels;
import loadcast.core.MemoryParts;
import loadcast.core.Settings;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateSizeTest {
    private final Random random = new Random(1);
    private final MemoryParts parts = new MemoryParts();
    private long slot = 1_800_000_000;

    private void observe(SeriesForecaster series, int slots) {
        for (int t = 0; t < slots; t++) {
            series.observe(new Slot("m", "cpu", slot++, random.nextFloat(100), Labels.NONE), output -> {});
        }
    }

    private SeriesForecaster full(Settings settings) {
        SeriesForecaster series = new SeriesForecaster(settings, "m", "cpu");
        observe(series, 1);
        slot += 10_000_000; // A gap fills the archive.
        observe(series, 700);
        series.save(parts, new StateWriter());
        return series;
    }

    @ParameterizedTest
    @CsvSource({
        "5m, 12, 16000",
        "1s, 12, 32000",
        "10s, 12, 32000",
        "1m, 12, 32000",
        "299s, 12, 32000",
        "1h, 12, 16000",
        "5m, 288, 16000",
        "10s, 288, 64000"
    })
    void aSeriesStaysWithinItsBudget(String step, String horizon, int bytes) {
        SeriesForecaster series = full(Settings.of("--step", step, "--horizon", horizon));

        for (int t = 0; t < 700; t++) {
            observe(series, 1);
            series.save(parts, new StateWriter());
            assertThat(parts.bytes()).isBetween(10_000, bytes);
        }
    }

    @Test
    void aSlotRewritesAThirdOfTheStateAndTheRestIsStillThere() {
        Settings settings = Settings.of("--step", "5m");
        SeriesForecaster series = full(settings);

        int rewritten = 0;
        for (int t = 0; t < 640; t++) {
            Map<String, byte[]> before = new HashMap<>(parts.parts());
            series = SeriesForecaster.load(settings, "m", "cpu", parts);
            observe(series, 1);
            series.save(parts, new StateWriter());
            before.entrySet().removeIf(part -> part.getValue() == parts.get(part.getKey()));
            rewritten += before.values().stream().mapToInt(part -> part.length).sum();
        }

        assertThat(rewritten / 640).isLessThan(5_000);
        MemoryParts elsewhere = new MemoryParts();
        series.save(elsewhere, new StateWriter());
        assertThat(elsewhere.parts()).usingRecursiveComparison().isEqualTo(parts.parts());
    }

    @Test
    void modelsThatLookBackOnlyALittleKeepNoArchive() {
        full(Settings.of("--step", "5m", "--models", "ewma"));

        assertThat(parts.bytes()).isLessThan(3_000);
    }
}
