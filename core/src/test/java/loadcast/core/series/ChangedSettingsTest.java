package loadcast.core.series;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import loadcast.core.FailureException;
import loadcast.core.Labels;
import loadcast.core.MemoryParts;
import loadcast.core.Settings;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChangedSettingsTest {
    private static final int CHANGE = 3_000;
    private static final float[] LOAD = load();

    private final MemoryParts parts = new MemoryParts();

    /** A daily wave, an hourly job, noise, and now and then a gap. */
    private static float[] load() {
        Random random = new Random(1);
        float[] values = new float[CHANGE + 1_000];
        for (int t = 0; t < values.length; t++) {
            double value = 40 + 20 * Math.sin(2 * Math.PI * t / 288) + (t % 12 == 0 ? 15 : 0) + random.nextGaussian();
            values[t] = t % 500 > 490 && t < CHANGE - 100 ? Float.NaN : (float) value;
        }
        return values;
    }

    private static Settings settings(String options) {
        return Settings.of(("--step=5m " + options).split(" "));
    }

    private static float[] slots(int from, int to) {
        return Arrays.copyOfRange(LOAD, from, to);
    }

    private SeriesRig start(String options) {
        return new SeriesRig(settings(options), "cpu").saveAndLoad(parts);
    }

    private static SeriesRig unchanged(String options, int end) {
        SeriesRig rig = new SeriesRig(settings(options), "cpu").feed(slots(0, CHANGE));
        rig.outputs.clear();
        return rig.feed(slots(CHANGE, end));
    }

    private static double error(SeriesRig rig) {
        return rig.all(Forecast.class).stream()
                .mapToDouble(forecast -> {
                    int next = (int) (forecast.time() / 300_000 - SeriesRig.FIRST_SLOT) + 1;
                    float[] median = forecast.prediction().median();
                    return IntStream.range(0, median.length)
                            .mapToDouble(i -> Math.abs(median[i] - LOAD[next + i]))
                            .sum();
                })
                .sum();
    }

    @ParameterizedTest
    @ValueSource(strings = {"--models=auto", "--models=vmwpd", "--models=seasonal-naive", "--models=auto --horizon=36"})
    void aNewModelOrHorizonIsAboutAsGoodAtOnceAsIfItHadAlwaysRun(String options) {
        SeriesRig rig = start("--models=naive").feed(slots(0, CHANGE)).change(settings(options), parts);
        assertThat(rig.outputs).as("a rehearsal publishes nothing").isEmpty();

        rig.feed(slots(CHANGE, CHANGE + 48));

        assertThat(rig.all(Forecast.class)).hasSize(48).allMatch(forecast -> forecast.status() == Status.OK);
        assertThat(error(rig)).isLessThan(1.15 * error(unchanged(options, CHANGE + 48)));
    }

    @Test
    void optionsThatShapeNothingKeepTheModelsInTheirParts() {
        String models = "--models=auto,vmwpd,seasonal-naive";
        SeriesRig rig = start(models).feed(slots(0, CHANGE));
        List<String> names = List.copyOf(parts.parts().keySet());
        rig.change(settings(models + " --time-zone=Asia/Kolkata --seed=2 --vmwpd-learning-rate=0.0005"), parts);
        rig.feed(slots(CHANGE, CHANGE + 48)).saveWhole(parts);

        assertThat(parts.parts()).containsOnlyKeys(names);
        assertThat(error(rig)).isLessThan(1.05 * error(unchanged(models, CHANGE + 48)));
    }

    @Test
    void aNewModelLearnsTheSlotsThatOnlyTheJournalHeldAndRehearsesOnce() {
        SeriesRig rig = start("--models=naive").feed(slots(0, 20)).saveWhole(parts);
        rig.feed(slots(20, 23)).change(settings("--models=ewma"), parts);
        assertThat(parts.parts()).containsKey("3:cpu/journal").doesNotContainKey("3:cpu/ewma(12)");
        SeriesRig always = new SeriesRig(settings("--models=ewma"), "cpu").feed(slots(0, 23));
        always.outputs.clear();

        rig.feed(slots(23, 24)).saveChanges(parts);

        assertThat(rig.exactly()).isEqualTo(always.feed(slots(23, 24)).exactly());
        assertThat(parts.parts()).containsKey("3:cpu/ewma(12)");
    }

    @Test
    void theModelsThatStayAreNotTouched() {
        SeriesRig rig = start("--models=auto,naive").feed(slots(0, CHANGE));
        rig.change(settings("--models=vmwpd,auto"), parts).feed(slots(CHANGE, CHANGE + 50));
        rig.outputs.removeIf(output -> !output.model().equals("auto"));

        assertThat(rig.exactly())
                .isEqualTo(unchanged("--models=auto", CHANGE + 50).exactly());
    }

    @Test
    void weightsThatFitAnyHorizonOutlastItsChange() {
        SeriesRig rig = start("--models=vmwpd").feed(slots(0, CHANGE));
        rig.change(settings("--models=vmwpd --horizon=3"), parts).feed(slots(CHANGE, CHANGE + 50));

        assertThat(error(rig)).isEqualTo(error(unchanged("--models=vmwpd --horizon=3", CHANGE + 50)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"--models=naive", "--models=auto,vmwpd,ewma --horizon=2"})
    void aMistypedStartCanBeUndone(String mistyped) {
        String meant = "--models=auto,vmwpd,ewma";
        SeriesRig rig = start(meant).feed(slots(0, CHANGE - 20));
        rig.change(settings(mistyped), parts).feed(slots(CHANGE - 20, CHANGE));
        rig.change(settings(meant), parts).feed(slots(CHANGE, CHANGE + 50));
        SeriesRig unbroken = unchanged(meant, CHANGE + 50);

        // auto looks back into the archive, which a rehearsal rounds anew.
        assertThat(error(rig)).isCloseTo(error(unbroken), within(error(unbroken) / 1_000));
        List.of(rig, unbroken)
                .forEach(each -> each.outputs.removeIf(output -> output.model().equals("auto")));
        assertThat(rig.exactly()).isEqualTo(unbroken.exactly());
    }

    @Test
    void aDroppedModelIsFreedOnceItHasNotRunForTheTimeOfExpiry() {
        SeriesRig rig = start("--models=auto,naive").feed(slots(0, 100));
        rig.change(settings("--models=naive --expire-after=1h"), parts);

        rig.feed(slots(100, 112 + Journal.PERIOD)).saveWhole(parts);
        assertThat(parts.parts()).containsKey("3:cpu/auto(12)");
        rig.feed(slots(200, 201)).saveWhole(parts);
        assertThat(parts.parts()).containsOnlyKeys("3:cpu/naive(12)", "3:cpu/history", "3:cpu/archive");
    }

    @Test
    void theSlotsOfTheJournalDoNotCountTowardsADroppedModelsExpiry() {
        SeriesRig rig = start("--models=auto --expire-after=15m");
        for (int slot = 0; slot < Journal.PERIOD; slot++) {
            rig.feed(LOAD[slot]).saveChanges(parts);
            MemoryParts mistyped = new MemoryParts(new TreeMap<>(parts.parts()));
            SeriesForecaster series =
                    SeriesForecaster.load(settings("--models=naive --expire-after=15m"), "m", "cpu", mistyped);
            series.observe(new Slot("m", "cpu", SeriesRig.FIRST_SLOT + slot + 1, 1, Labels.NONE), output -> {});
            series.saveChanges(mistyped, new StateWriter());

            assertThat(mistyped.parts()).containsKeys("3:cpu/auto(12)", "3:cpu/naive(12)");
        }
    }

    @Test
    void aRehearsalLearnsNothingFromAGap() {
        float gap = Float.NaN;
        float[] values = {10, 90, gap, gap, gap, gap, 20, gap, 60, 30, gap, gap, 70};
        SeriesRig rig = start("--models=naive").feed(values).change(settings("--models=ewma"), parts);
        SeriesRig always = new SeriesRig(settings("--models=ewma"), "cpu").feed(values);
        always.outputs.clear();

        assertThat(rig.feed(slots(0, 20)).exactly())
                .isEqualTo(always.feed(slots(0, 20)).exactly());
    }

    @Test
    void aSparseSeriesKeepsABoundedListOfItsGaps() {
        SeriesRig rig = start("--models=naive");
        for (int t = 0; t < 2_000; t++) {
            rig.feed(t % 7).skip(1);
        }
        rig.change(settings("--models=ewma"), parts).feed(1);

        assertThat(rig.all(Forecast.class).get(0).status()).isEqualTo(Status.SPARSE);
        assertThat(parts.get("3:cpu/history")).hasSizeLessThan(1_500);
    }

    @Test
    void aPartThatIsMissingCutShortPaddedOrHasAnyByteChangedIsRefused() {
        start("--models=naive").feed(slots(0, 70)).saveWhole(parts).feed(1, 2).saveChanges(parts);
        assertThat(parts.parts()).containsKey("3:cpu/journal");
        for (String name : List.copyOf(parts.parts().keySet())) {
            byte[] whole = parts.get(name);
            for (int at = 0; at < whole.length; at++) {
                byte[] flipped = whole.clone();
                flipped[at] ^= (byte) (1 << at % 8);
                assertRefused(name, flipped, "is damaged");
            }
            assertRefused(name, Arrays.copyOf(whole, whole.length - 1), "is damaged");
            assertRefused(name, Arrays.copyOf(whole, whole.length + 1), "is damaged");
            if (!name.endsWith("history") && !name.endsWith("journal")) {
                assertRefused(name, null, "is damaged");
            }
            StateWriter newer = new StateWriter();
            newer.writeVersion(99);
            assertRefused(name, new StoredPart("m", name).seal(newer), "has format 99");
            parts.put(name, whole);
        }
    }

    private void assertRefused(String name, byte[] bytes, String why) {
        parts.put(name, bytes);
        assertThatThrownBy(() -> SeriesForecaster.load(settings("--models=naive"), "m", "cpu", parts))
                .isInstanceOf(FailureException.class)
                .hasMessageContaining("part '" + name + "' of m " + why);
    }
}
