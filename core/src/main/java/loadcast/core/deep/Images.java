package loadcast.core.deep;

import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import loadcast.core.signal.GramianField;

/** Draws gaf-cnn-lstm's images for each batch anew, since the samples behind them take a fifth of the room. */
public final class Images {
    private static final int CHANNELS = Recipe.IMAGES.channels();
    private static final int PIXELS = Window.SIDE * Window.SIDE;
    private static final int SCALE = 3;
    private static final int SOURCE = SCALE + Window.FRAMES * Window.SIDE;

    /** The values in one image. */
    public static final int SIZE = PIXELS * CHANNELS;

    static final int MOST_SOURCES = SOURCE * CHANNELS;

    private final boolean angular;
    private final float[] image = new float[PIXELS];

    public Images(DeepSettings settings) {
        angular = settings.has(Ablation.ANGULAR_FIELD);
    }

    /** For the series, and then the other metric if it is present: {@code low, high, mean | frames}. */
    static float[] sources(Window window) {
        List<Window.Track> tracks = Recipe.IMAGES.tracksOf(window);
        FloatBuffer sources = FloatBuffer.allocate(tracks.size() * SOURCE);
        for (Window.Track track : tracks) {
            Scale scale = Scale.of(track.values());
            sources.put(scale.low()).put(scale.high()).put(scale.mean()).put(track.frames());
        }
        return sources.array();
    }

    /** Writes one frame as {@code [row, column, channel]}, from {@code out[at]} on. An absent metric is zeros. */
    public void draw(Example example, int frame, float[] out, int at) {
        float[] sources = example.imageSources();
        for (int channel = 0; channel < CHANNELS; channel++) {
            int from = channel * SOURCE;
            Arrays.fill(image, 0);
            if (from < sources.length) {
                Scale scale = new Scale(sources[from], sources[from + 1], sources[from + 2]);
                draw(sources, from + SCALE + frame * Window.SIDE, scale);
            }
            for (int pixel = 0; pixel < PIXELS; pixel++) {
                out[at + pixel * CHANNELS + channel] = image[pixel];
            }
        }
    }

    private void draw(float[] samples, int from, Scale scale) {
        if (angular) {
            GramianField.write(samples, from, Window.SIDE, scale.low(), scale.high(), image, 0);
            return;
        }
        float[] rows = new float[PIXELS];
        for (int row = 0; row < Window.SIDE; row++) {
            System.arraycopy(samples, from, rows, row * Window.SIDE, Window.SIDE);
        }
        scale.write(rows, image, 0, 1);
    }
}
