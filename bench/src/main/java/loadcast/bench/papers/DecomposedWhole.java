package loadcast.bench.papers;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import loadcast.core.deep.Ablation;
import loadcast.core.deep.Bands;
import loadcast.core.deep.Example;
import loadcast.core.deep.Prepared;
import loadcast.core.deep.Recipe;
import loadcast.core.deep.Window;
import loadcast.core.signal.Vmd;
import loadcast.core.signal.VmdDenoiser;

/**
 * <b>Looks ahead, on purpose.</b> It decomposes the whole series before the split, so that each mode holds some of the
 * future. The network, its training and the raw truths are those of the honest row.
 */
record DecomposedWhole(Fitted model) implements Method {
    @Override
    public Outcome run(Split split, long seed) {
        float[] whole = filled(split.series());
        Bands bands = Objects.requireNonNull(
                split.settings(seed, model.options()).deep().bands());
        Vmd vmd = new Vmd(whole.length);
        List<Prepared> slots;
        if (model.kind().recipe() == Recipe.DENOISED) {
            new VmdDenoiser(vmd).denoise(whole, bands.modes(), bands.alpha(), whole);
            slots = model.without(Ablation.DENOISING).prepare(withInputs(split, whole), seed);
        } else {
            vmd.decompose(whole, bands.modes(), bands.alpha());
            List<Prepared> plain = model.without(Ablation.VMD).prepare(split, seed);
            slots = IntStream.range(0, plain.size())
                    .mapToObj(position -> withModes(plain.get(position), vmd, offset(split.series(), position)))
                    .toList();
        }
        return new Outcome(model.forecast(split, seed, slots));
    }

    /** Every step from the first slot to the last. A gap holds the value before it, as in a window. */
    private static float[] filled(Series series) {
        float[] whole = new float[offset(series, series.size() - 1) + 1];
        int position = 0;
        for (int t = 0; t < whole.length; t++) {
            whole[t] = offset(series, position) == t ? series.slot(position++).mean() : whole[t - 1];
        }
        return whole;
    }

    private static int offset(Series series, int position) {
        return (int) (series.slot(position).index() - series.slot(0).index());
    }

    /** The same slots, and so the same truths, with windows cut from other values. */
    private static Split withInputs(Split split, float[] whole) {
        Series series = split.series();
        List<Window> windows = new ArrayList<>();
        for (int position = 0; position < series.size(); position++) {
            Window.Track raw = series.windows().get(position).own();
            float[] values = upTo(whole, offset(series, position), Window.SPAN);
            windows.add(
                    new Window(series.slot(position), List.of(new Window.Track(raw.metric(), values, raw.frames()))));
        }
        return new Split(new Series(series.step(), windows), split.horizon(), split.training(), split.parts());
    }

    /** Spreads the scaled series, in the first channel, over the channels of {@link Recipe#MODES}. */
    private static Prepared withModes(Prepared plain, Vmd vmd, int end) {
        Example example = Objects.requireNonNull(plain.examples().get(Recipe.MODES));
        int channels = Recipe.MODES.channels();
        float[] series = example.series();
        int steps = series.length / channels;
        for (int step = 0; example.unit() > 0 && step < steps; step++) {
            int t = Math.max(0, end - steps + 1 + step);
            int first = step * channels;
            // The slowest mode is what the others leave, and so takes over the series' centring.
            float slowest = series[first];
            series[first] = vmd.residual()[t] / example.unit();
            slowest -= series[first];
            for (int k = 1; k < vmd.modeCount(); k++) {
                series[first + 1 + k] = vmd.mode(k)[t] / example.unit();
                slowest -= series[first + 1 + k];
            }
            series[first + 1] = slowest;
        }
        return new Prepared(plain.slot(), Map.of(Recipe.MODES, example), null);
    }

    private static float[] upTo(float[] whole, int end, int length) {
        float[] window = new float[length];
        for (int i = 0; i < length; i++) {
            window[i] = whole[Math.max(0, end - length + 1 + i)];
        }
        return window;
    }
}
