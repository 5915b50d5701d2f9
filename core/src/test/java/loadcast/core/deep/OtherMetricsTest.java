package loadcast.core.deep;

import static java.lang.Float.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import loadcast.core.Labels;
import loadcast.core.MemoryParts;
import loadcast.core.Settings;
import loadcast.core.signal.GramianField;
import loadcast.core.signal.SomSmoother;
import loadcast.core.slot.Row;
import loadcast.core.slot.Slot;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a series sees of metrics that are sparse, or come and go. State and windows pass through bytes at each slot. */
class OtherMetricsTest {
    private final Random random = new Random(1);
    private final MemoryParts parts = new MemoryParts();
    private final StateWriter out = new StateWriter();
    private Settings settings = Settings.of("--step=1m");

    /** Returns the last metric's window. */
    private Window feed(long index, String... metrics) {
        Windows windows = Windows.load(settings, "m", parts);
        List<Window> made = new ArrayList<>();
        for (String metric : metrics) {
            float value = 10 + 80 * random.nextFloat();
            float[] sixths = {value, NaN, NaN, NaN, NaN, NaN};
            Row.Member member = new Row.Member(new Slot("m", metric, index, value, Labels.NONE), sixths);
            windows.observe(new Row("m", index, List.of(member), List.of()), made::add);
        }
        windows.save(parts, out);
        made.get(metrics.length - 1).write(out);
        return Window.read(new StateReader(out.take(), "window"));
    }

    private static List<String> channels(Window window) {
        return window.tracks().stream()
                .map(track -> track.channel() + track.metric())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, -1})
    void theSomOfASparseMetricLearnsEachSampleOnceAndHoldsItInBetween(int lead) {
        Smoothers smoothers = new Smoothers(7);
        SomSmoother alone = new SomSmoother(7);
        float expected = NaN;
        for (int t = 0; t < 400; t++) {
            if ((t + lead) % 5 == 0) {
                feed(t + lead, "memory");
            }
            Window window = feed(t, "cpu");
            List<float[]> smoothed = smoothers.smooth(window);
            if (window.tracks().size() > 1) {
                if ((t + Math.min(lead, 0)) % 5 == 0) {
                    expected = alone.smooth(window.tracks().get(1).newest());
                }
                assertThat(smoothed.get(1)).endsWith(expected);
            }
        }
        assertThat(expected).isNotNaN();
    }

    @Test
    void aMetricKeepsItsChannelWhileOthersComeAndGo() {
        feed(0, "disk", "net", "cpu");
        feed(1, "disk", "net", "cpu");
        assertThat(channels(feed(2, "memory", "cpu"))).containsExactly("0cpu", "1disk", "2net", "3memory");
        assertThat(channels(feed(200, "net", "cpu"))).containsExactly("0cpu", "2net");
        assertThat(channels(feed(201, "disk", "cpu"))).containsExactly("0cpu", "1disk", "2net");
    }

    @Test
    void theOrderOfTheFirstSlotsDecidesNoChannel() {
        feed(0, "disk", "cpu", "memory");
        assertThat(channels(feed(1, "disk", "memory", "cpu"))).containsExactly("0cpu", "1memory", "2disk");
    }

    @Test
    void aChannelChangesHandsOnlyWhenItsExamplesAreGone() {
        Channels channels = new Channels(List.of());
        channels.assign(List.of("a", "b", "c", "d"));
        for (int slot = 1; slot < Example.REMEMBERED; slot++) {
            assertThat(channels.assign(List.of("a", "c", "d", "e"))).containsExactly("a", "b", "c", "d");
        }
        assertThat(channels.assign(List.of("a", "c", "d", "e"))).containsExactly("a", "e", "c", "d");
    }

    @Test
    void anAbsentMetricIsZerosInEveryRecipe() {
        feed(0, "disk", "net", "cpu");
        feed(1, "disk", "net", "cpu");
        Smoothers smoothers = new Smoothers(1);
        IntStream.range(200, 220).forEach(t -> smoothers.smooth(feed(t, "net", "cpu")));
        Window window = feed(220, "net", "cpu");
        Examples examples = new Examples(settings.deep());
        assertThat(used(examples.plain(window).series(), 5)).containsExactly(0, 2);
        assertThat(used(examples.smoothed(window, smoothers.smooth(window)).series(), 5))
                .containsExactly(0, 2);
        assertThat(used(examples.images(window).series(), 2)).containsExactly(0);
        float[] image = new float[Images.SIZE];
        Arrays.fill(image, 1);
        new Images(settings.deep()).draw(examples.images(window), 0, image, 0);
        assertThat(used(image, 2)).containsExactly(0);
    }

    private static int[] used(float[] values, int channels) {
        return IntStream.range(0, values.length)
                .filter(i -> values[i] != 0)
                .map(i -> i % channels)
                .distinct()
                .sorted()
                .toArray();
    }

    @Test
    void anImageIsTheFieldOfEachMetricsFrame() {
        IntStream.range(0, 20).forEach(t -> feed(t, "memory", "cpu"));
        Window window = feed(20, "memory", "cpu");
        float[] image = new float[Images.SIZE];
        new Images(settings.deep()).draw(new Examples(settings.deep()).images(window), 2, image, 0);
        for (Window.Track track : window.tracks()) {
            Scale scale = Scale.of(track.values());
            float[] field = new float[36];
            GramianField.write(track.frames(), 12, 6, scale.low(), scale.high(), field, 0);
            IntStream.range(0, 36)
                    .forEach(i -> assertThat(image[2 * i + track.channel()]).isEqualTo(field[i]));
        }
    }

    @Test
    void namedAttentionWeightsMeetTheirMetricsAndNoOtherSeries() {
        settings = Settings.of("--step=1m", "--attention-weights=1,0,0.5,1,1", "--attention-metrics=cpu,net,disk");
        feed(0, "disk", "memory", "cpu");
        assertThat(channels(feed(1, "disk", "memory", "cpu"))).containsExactly("0cpu", "2disk", "3memory");
        assertThat(channels(feed(2, "memory"))).containsExactly("0memory", "1cpu", "2disk");
        assertThat(settings.forMetric("cpu")).isEqualTo(settings);
        assertThat(settings.forMetric("memory").deep().attentionWeights()).isEmpty();
    }
}
