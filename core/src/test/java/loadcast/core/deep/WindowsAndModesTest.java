package loadcast.core.deep;

import static java.lang.Float.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import loadcast.core.Labels;
import loadcast.core.MemoryParts;
import loadcast.core.Settings;
import loadcast.core.UsageException;
import loadcast.core.slot.Row;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The stages that need no network. */
class WindowsAndModesTest {
    private final Settings settings = Settings.of("--step", "1m");
    private final StateWriter out = new StateWriter();
    private Windows windows = new Windows(settings);

    private Window feed(String metric, long index, float value) {
        return feed(metric, index, value, new float[] {value, NaN, NaN, NaN, NaN, NaN});
    }

    private Window feed(String metric, long index, float value, float[] sixths) {
        List<Window> made = new ArrayList<>();
        Row.Member member = new Row.Member(new Slot("m", metric, index, value, Labels.NONE), sixths);
        windows.observe(new Row("m", index, List.of(member), List.of()), made::add);
        return made.get(0);
    }

    private static List<String> metrics(Window window) {
        return window.tracks().stream().map(Window.Track::metric).toList();
    }

    @Test
    void aGapHoldsTheValueBeforeItAndTheStartHoldsTheFirst() {
        feed("cpu", 10, 1);
        feed("cpu", 11, 2);
        Window.Track track = feed("cpu", 14, 3).own();
        assertThat(track.values()).startsWith(1).endsWith(1, 1, 2, 2, 2, 3);
        assertThat(track.frames()).endsWith(1, 1, 2, 2, 2, 3);
    }

    @Test
    void anImageIsMadeOfTheSixthsWhenTheSlotHasSeveral() {
        assertThat(feed("cpu", 0, 5, new float[] {NaN, 2, NaN, 8, 5, NaN}).own().frames())
                .endsWith(5, 2, 2, 8, 5, 5);
    }

    @Test
    void aLateMemberSeesNoLaterSlotOfAnotherMetric() {
        for (int slot = 0; slot < 10; slot++) {
            feed("memory", slot, slot);
        }
        feed("disk", 9, 100);
        Window window = feed("cpu", 6, 50);
        assertThat(metrics(window)).containsExactly("cpu", "memory");
        assertThat(window.tracks().get(1).values()).endsWith(4, 5, 6);
        assertThat(window.tracks().get(1).frames()).endsWith(1, 2, 3, 4, 5, 6);
    }

    @Test
    void cpuAndMemoryComeFirstAmongManyMetrics() {
        List.of("a", "b", "c", "d", "memory", "cpu").forEach(metric -> feed(metric, 0, 1));
        assertThat(metrics(feed("b", 1, 1))).containsExactly("b", "cpu", "memory", "a", "c");
    }

    @Test
    void aSilentMetricDropsOutBeforeItCanExpire() {
        windows = new Windows(Settings.of("--step", "1m", "--expire-after", "10m"));
        feed("memory", 0, 1);
        assertThat(metrics(feed("cpu", 8, 1))).containsExactly("cpu", "memory");
        assertThat(metrics(feed("cpu", 9, 1))).containsExactly("cpu");
    }

    @Test
    void nothingStaysStoredOnceEverySeriesHasExpired() {
        MemoryParts parts = new MemoryParts();
        for (String metric : List.of("cpu", "cpu2")) {
            Preprocessor preprocessor = new Preprocessor(settings, "m", metric, true);
            preprocessor.prepare(feed(metric, 0, 1));
            preprocessor.save(parts, out);
        }
        windows.save(parts, out);
        Preprocessor.forget("cpu", parts);
        assertThat(parts.parts()).hasSize(2);
        Preprocessor.forget("cpu2", parts);
        windows = Windows.load(settings, "m", parts);
        windows.observe(new Row("m", 1, List.of(), List.of("cpu", "cpu2")), window -> {});
        windows.save(parts, out);
        assertThat(parts.parts()).isEmpty();
    }

    @Test
    void theSearchFindsTheTonesAndTheModesAddUpWithoutADeepModel() {
        Preprocessor preprocessor = new Preprocessor(settings, "m", "cpu", true);
        Prepared prepared = null;
        for (int t = 0; t < 400; t++) {
            double value = 50 + 10 * Math.sin(2 * Math.PI * 0.15 * t) + 10 * Math.sin(2 * Math.PI * 0.35 * t);
            preprocessor.prepare(feed("cpu", t, (float) value)).write(out);
            prepared = Prepared.read(new StateReader(out.take(), "record"));
        }
        Modes modes = prepared.modes();
        assertThat(prepared.examples()).isEmpty();
        assertThat(modes.frequencies()).containsExactly(new float[] {0, 0.15f, 0.35f}, within(0.01f));
        assertThat(modes.values()[0] + modes.values()[1] + modes.values()[2] + modes.residual())
                .isCloseTo(prepared.slot().mean(), within(1e-3f));
    }

    @Test
    void aDeepModelWithoutItsLibrariesIsRefusedInOneLine() {
        assertThatThrownBy(() -> Settings.of("--step", "1m", "--models", "lstm", "--deep-machines", "m"))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll("lib/deep/", "Flink's lib/")
                .hasMessageNotContaining("\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--deep-window=7",
                "--deep-batch-size=1",
                "--deep-steps=0",
                "--deep-learning-rate=NaN",
                "--tcn-layers=9",
                "--attention-weights=1,1",
                "--attention-metrics=cpu",
                "--vmd-modes=11",
                "--vmd-alpha=0",
                "--deep-without=image-channel,series-channel"
            })
    void aWrongOptionIsNamed(String option) {
        assertThatThrownBy(() -> Settings.of("--step", "1m", option))
                .isInstanceOf(UsageException.class)
                .hasMessageStartingWith(option.substring(0, option.indexOf('=')));
    }

    @Test
    void settingsComeBackFromTheirOptions() {
        DeepSettings deep = Settings.of(
                        ("--step=1m --deep-window=8 --deep-without=vmd,denoising --attention-weights=1,0,0.5,1,1"
                                        + " --attention-metrics=cpu,disk --vmd-modes=4 --vmd-objective=reconstruction-error --deep-steps=2")
                                .split(" "))
                .deep();
        List<String> arguments = new ArrayList<>(Arrays.asList("--step=1m"));
        deep.options().forEach((name, value) -> arguments.add("--" + name + "=" + value));
        assertThat(Settings.of(arguments.toArray(String[]::new)).deep()).isEqualTo(deep);
    }
}
