package loadcast.core.deep;

import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import loadcast.core.Settings;
import loadcast.core.model.ModelContext;
import loadcast.core.signal.Vmd;
import loadcast.core.signal.VmdDenoiser;
import loadcast.core.state.Parts;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;

/** The second stage: VMD, SOM and images for one series, as far as its models need them. */
public final class Preprocessor {
    private static final int VERSION = 1;

    /** The cnn-tcam-bigru paper gives none. These are the usual ones. */
    private static final Bands DENOISING = new Bands(5, 2_000);

    private final DeepSettings settings;
    private final StoredPart part;
    private final boolean withModes;
    private final Set<Recipe> recipes = EnumSet.noneOf(Recipe.class);
    private final Examples examples;
    private final Smoothers smoothers;
    private final BandSearch search;
    private final Vmd vmd = new Vmd(Window.SPAN);
    private final VmdDenoiser denoiser = new VmdDenoiser(vmd);

    /** @param withModes whether each slot is to come with its {@link Modes}, whatever the models */
    public Preprocessor(Settings settings, String machine, String metric, boolean withModes) {
        this.settings = settings.deep();
        part = new StoredPart(machine, partName(metric));
        this.withModes = withModes;
        settings.deepModels().forEach(kind -> recipes.add(kind.recipe()));
        long seed = ModelContext.of(settings, machine, metric).seed();
        examples = new Examples(this.settings);
        smoothers = new Smoothers(seed);
        search = new BandSearch(this.settings.vmdObjective(), seed);
    }

    public Prepared prepare(Window window) {
        Map<Recipe, Example> made = new EnumMap<>(Recipe.class);
        List<float[]> smoothed = withModes || recipes.contains(Recipe.SMOOTHED) ? smoothers.smooth(window) : List.of();
        Modes modes = null;
        if (withModes || (recipes.contains(Recipe.MODES) && settings.has(Ablation.VMD))) {
            Bands bands = decompose(window.own().values());
            modes = withModes ? newestModes(bands, smoothed.get(0)[Window.SPAN - 1]) : null;
        }
        if (recipes.contains(Recipe.MODES)) {
            made.put(Recipe.MODES, examples.modes(window, vmd));
        }
        if (recipes.contains(Recipe.DENOISED)) {
            made.put(
                    Recipe.DENOISED,
                    examples.denoised(window, denoise(window.own().values())));
        }
        if (recipes.contains(Recipe.SMOOTHED)) {
            List<float[]> raw =
                    window.tracks().stream().map(Window.Track::values).toList();
            made.put(Recipe.SMOOTHED, examples.smoothed(window, settings.has(Ablation.SMOOTHING) ? smoothed : raw));
        }
        if (recipes.contains(Recipe.IMAGES)) {
            made.put(Recipe.IMAGES, examples.images(window));
        }
        if (recipes.contains(Recipe.PLAIN)) {
            made.put(Recipe.PLAIN, examples.plain(window));
        }
        return new Prepared(window.slot(), Collections.unmodifiableMap(made), modes);
    }

    private Bands decompose(float[] values) {
        Bands given = settings.bands();
        Bands bands = given != null ? given : search.advance(values, vmd);
        vmd.decompose(values, bands.modes(), bands.alpha());
        return bands;
    }

    private float[] denoise(float[] values) {
        float[] denoised = values.clone();
        if (settings.has(Ablation.DENOISING)) {
            denoiser.denoise(values, DENOISING.modes(), DENOISING.alpha(), denoised);
        }
        return denoised;
    }

    private Modes newestModes(Bands bands, float smoothed) {
        float[] values = new float[bands.modes()];
        float[] frequencies = new float[bands.modes()];
        for (int k = 0; k < values.length; k++) {
            values[k] = vmd.mode(k)[Window.SPAN - 1];
            frequencies[k] = (float) vmd.frequency(k);
        }
        return new Modes(values, frequencies, (float) bands.alpha(), vmd.residual()[Window.SPAN - 1], smoothed);
    }

    /** {@code u8 version | smoothers | search} */
    public void save(Parts parts, StateWriter out) {
        out.writeVersion(VERSION);
        smoothers.write(out);
        search.write(out);
        part.save(parts, out);
    }

    public static Preprocessor load(Settings settings, String machine, String metric, boolean withModes, Parts parts) {
        Preprocessor preprocessor = new Preprocessor(settings, machine, metric, withModes);
        StateReader in = preprocessor.part.find(parts);
        if (in != null) {
            in.readVersion(VERSION);
            preprocessor.smoothers.read(in);
            preprocessor.search.read(in);
            in.requireEnd();
        }
        return preprocessor;
    }

    public static void forget(String metric, Parts parts) {
        parts.removeAll(partName(metric));
    }

    private static String partName(String metric) {
        return "preprocessing/" + Parts.nameOf(metric);
    }
}
