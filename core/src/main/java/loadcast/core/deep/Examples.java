package loadcast.core.deep;

import java.util.List;
import loadcast.core.signal.SomSmoother;
import loadcast.core.signal.Vmd;

/** Carries out each {@link Recipe}, given the signals that it calls for. */
final class Examples {
    private static final float[] NO_IMAGES = {};

    private final DeepSettings settings;

    Examples(DeepSettings settings) {
        this.settings = settings;
    }

    Example plain(Window window) {
        return linear(window.own().values(), tracks(window, Recipe.PLAIN), NO_IMAGES);
    }

    Example denoised(Window window, float[] denoised) {
        float[] series = new float[settings.window()];
        Scale scale = Scale.of(window.own().values());
        scale.write(denoised, series, 0, 1);
        return new Example(series, NO_IMAGES, anchor(window, denoised, scale.unit()), scale.unit(), false);
    }

    /** @param smoothed the window of each track after its SOM */
    Example smoothed(Window window, List<float[]> smoothed) {
        int channels = Recipe.SMOOTHED.channels();
        float[] series = new float[settings.window() * channels];
        for (int track = 0; track < smoothed.size(); track++) {
            float[] logarithms = logarithms(smoothed.get(track));
            float[] differences = new float[Window.SPAN - 1];
            for (int t = 0; t < differences.length; t++) {
                differences[t] = logarithms[t + 1] - logarithms[t];
            }
            Scale.of(differences)
                    .write(differences, series, window.tracks().get(track).channel(), channels);
        }
        float unit = Scale.of(logarithms(window.own().values())).unit();
        return new Example(series, NO_IMAGES, anchor(window, smoothed.get(0), unit), unit, true);
    }

    /** The network knows the series only as filtered, so its changes start there. A flat one needs no filter. */
    private static float anchor(Window window, float[] filtered, float unit) {
        return unit > 0 ? filtered[Window.SPAN - 1] : window.own().newest();
    }

    Example images(Window window) {
        float[] sources = settings.has(Ablation.IMAGE_CHANNEL) ? Images.sources(window) : NO_IMAGES;
        return linear(window.own().values(), tracks(window, Recipe.IMAGES), sources);
    }

    /** @param vmd holds the decomposition of the window */
    Example modes(Window window, Vmd vmd) {
        int channels = Recipe.MODES.channels();
        float[] values = window.own().values();
        float[] series = new float[settings.window() * channels];
        Scale scale = Scale.of(values);
        if (settings.has(Ablation.VMD)) {
            scale.centred().write(vmd.residual(), series, 0, channels);
            for (int k = 0; k < vmd.modeCount(); k++) {
                (k == 0 ? scale : scale.centred()).write(vmd.mode(k), series, 1 + k, channels);
            }
        } else {
            scale.write(values, series, 0, channels);
        }
        return linear(values, series, NO_IMAGES);
    }

    private float[] tracks(Window window, Recipe recipe) {
        float[] series = new float[settings.window() * recipe.channels()];
        for (Window.Track track : recipe.tracksOf(window)) {
            Scale.of(track.values()).write(track.values(), series, track.channel(), recipe.channels());
        }
        return series;
    }

    private static Example linear(float[] values, float[] series, float[] images) {
        return new Example(
                series, images, values[Window.SPAN - 1], Scale.of(values).unit(), false);
    }

    private static float[] logarithms(float[] values) {
        float[] logarithms = new float[values.length];
        for (int t = 0; t < values.length; t++) {
            logarithms[t] = SomSmoother.compress(values[t]);
        }
        return logarithms;
    }
}
