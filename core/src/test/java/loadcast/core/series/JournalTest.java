package loadcast.core.series;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import loadcast.core.Labels;
import loadcast.core.MemoryParts;
import loadcast.core.Settings;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateWriter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JournalTest {
    private static final Settings SETTINGS = Settings.of("--step=5m", "--models=auto,vmwpd");

    @Property(seed = "1", tries = 40)
    void anyGapsCheckpointsAndRestartsGiveTheRecordsOfAnUnbrokenRun(@ForAll long seed) {
        Random random = new Random(seed);
        MemoryParts parts = new MemoryParts();
        SeriesRig unbroken = new SeriesRig(SETTINGS, "cpu");
        SeriesRig restarted = new SeriesRig(SETTINGS, "cpu").saveAndLoad(parts);
        int slotsBetweenRestarts = 1 << random.nextInt(8);

        for (int t = 0; t < 300; t++) {
            long gap = random.nextInt(10) > 0 ? 0 : random.nextInt(1 << random.nextInt(8));
            float value = random.nextFloat(100);
            unbroken.skip(gap).feed(value);
            restarted.skip(gap).feed(value);
            if (random.nextInt(slotsBetweenRestarts) == 0) {
                restarted.saveAndLoad(parts);
            } else if (random.nextBoolean()) {
                restarted.saveChanges(parts);
            }
        }

        assertThat(restarted.exactly()).isEqualTo(unbroken.exactly());
    }

    @ParameterizedTest
    @CsvSource({"false, 500", "true, 900"})
    void aSlotWritesASmallShareOfTheState(boolean isReloaded, int mostBytes) {
        MemoryParts parts = new MemoryParts();
        SeriesRig rig = new SeriesRig(Settings.of("--step=5m"), "cpu");
        rig.feed(1).skip(100_000).feed(2).saveAndLoad(parts); // A gap fills the archive.

        int written = 0;
        for (int t = 0; t < 640; t++) {
            Map<String, byte[]> before = new HashMap<>(parts.parts());
            rig.feed(t % 17);
            if (isReloaded) {
                rig.saveAndLoad(parts);
            } else {
                rig.saveChanges(parts);
            }
            written += parts.parts().entrySet().stream()
                    .filter(part -> part.getValue() != before.get(part.getKey()))
                    .mapToInt(part -> part.getValue().length)
                    .sum();
        }

        assertThat(parts.bytes()).isGreaterThan(12_000);
        assertThat(written / 640).isLessThan(mostBytes);
    }

    @Test
    void theSeriesOfAFleetThatStartsTogetherAreStoredWholeAtDifferentSlots() {
        int[] wholeSaves = new int[128];
        for (int number = 0; number < 640; number++) {
            String machine = "web-" + number;
            SeriesForecaster series = new SeriesForecaster(Settings.of("--step=5m", "--models=naive"), machine, "cpu");
            for (int slot = 0; slot < wholeSaves.length; slot++) {
                series.observe(new Slot(machine, "cpu", slot, 1, Labels.NONE), output -> {});
                wholeSaves[slot] += series.isDueForSave() ? 1 : 0;
                series.saveChanges(new MemoryParts(), new StateWriter());
            }
        }

        IntSummaryStatistics inOnePeriod = IntStream.of(wholeSaves).skip(64).summaryStatistics();
        assertThat(inOnePeriod.getSum()).isEqualTo(640);
        assertThat(inOnePeriod.getMax()).isLessThan(40);
    }
}
