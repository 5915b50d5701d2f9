package loadcast.core.deep;

import java.util.List;
import loadcast.core.signal.Vmd;

/** A way to make a network's input from a {@link Window}. Models with the same recipe share its work. */
public enum Recipe {
    /** The series and the machine's other metrics. */
    PLAIN(Window.TRACKS),
    /** The series after VMD, Savitzky-Golay and wavelets. */
    DENOISED(1),
    /** The differences of the logarithms of each metric, after its SOM. */
    SMOOTHED(Window.TRACKS),
    /** The series and one other metric, also as Gramian angular fields. */
    IMAGES(2),
    /** What VMD leaves over, then its modes from the slowest on. */
    MODES(1 + Vmd.MAX_MODES);

    private final int channels;

    Recipe(int channels) {
        this.channels = channels;
    }

    /** Values at each step. Those that a machine or a decomposition lacks are zero. */
    public int channels() {
        return channels;
    }

    /** Those that it has a channel for. */
    List<Window.Track> tracksOf(Window window) {
        return window.tracks().stream()
                .filter(track -> track.channel() < channels)
                .toList();
    }
}
