package loadcast.bench.auto;

import com.amazon.randomcutforest.parkservices.RCFCaster;
import java.util.Arrays;
import java.util.Random;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.series.SeriesForecaster;
import loadcast.core.slot.Slot;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/** One sample of a warm series, for {@code auto} with its bounds and scores, and for RCFCaster. */
public class AutoSample {
    /** Past two weeks, so that every season is in reach and every search is of full length. */
    static final int WARM_SLOTS = 4_400;

    private static final float[] LOADS = loads();

    /** A daily cycle with an hourly job and noise. */
    private static float[] loads() {
        Random random = new Random(1);
        float[] loads = new float[288 * 64];
        for (int t = 0; t < loads.length; t++) {
            loads[t] = (float)
                    (40 + 20 * Math.sin(t * Math.PI / 144) + (t % 12 == 0 ? 15 : 0) + 3 * random.nextGaussian());
        }
        return loads;
    }

    static Slot slot(long index) {
        return new Slot("m", "cpu", index, LOADS[(int) (index % LOADS.length)], Labels.NONE);
    }

    static SeriesForecaster warm(Settings settings, int slots) {
        SeriesForecaster series = new SeriesForecaster(settings, "m", "cpu");
        for (int t = 0; t < slots; t++) {
            series.observe(slot(t), output -> {});
        }
        return series;
    }

    static RCFCaster warmCaster(int slots) {
        RCFCaster caster = RCFCaster.builder()
                .numberOfTrees(50)
                .sampleSize(256)
                .shingleSize(8)
                .dimensions(8)
                .internalShinglingEnabled(true)
                .forecastHorizon(12)
                .randomSeed(1)
                .build();
        for (int t = 0; t < slots; t++) {
            caster.process(new double[] {slot(t).mean()}, t);
        }
        return caster;
    }

    /** Series that take turns, as in a stream. */
    @State(Scope.Thread)
    public static class Fleet {
        @Param("1")
        public int series;

        @Param("12")
        public int horizon;

        private SeriesForecaster[] fleet = {};
        private long[] slots = {};
        private int turn;

        @Setup
        public void warmUp() {
            Settings settings = Settings.of("--step", "5m", "--horizon", Integer.toString(horizon));
            // Copies of series of many ages, so that their searches do not all fall into one iteration.
            SeriesForecaster original = warm(settings, WARM_SLOTS);
            fleet = new SeriesForecaster[series];
            slots = new long[series];
            Arrays.setAll(slots, i -> WARM_SLOTS + i + 1);
            for (int i = 0; i < series; i++) {
                original.observe(slot(WARM_SLOTS + i), output -> {});
                fleet[i] = SeriesForecaster.load(settings, "m", "cpu", CountedParts.of(original));
            }
        }
    }

    @State(Scope.Thread)
    public static class Peer {
        private final RCFCaster caster = warmCaster(1_000);
        private long slot = 1_000;
    }

    @Benchmark
    public void auto(Fleet state, Blackhole out) {
        state.turn = state.turn + 1 == state.series ? 0 : state.turn + 1;
        state.fleet[state.turn].observe(slot(state.slots[state.turn]++), out::consume);
    }

    @Benchmark
    public Object rcfCaster(Peer state) {
        return state.caster.process(new double[] {slot(state.slot).mean()}, state.slot++);
    }
}
