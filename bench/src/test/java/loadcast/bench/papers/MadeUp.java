package loadcast.bench.papers;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.deep.Window;
import loadcast.core.deep.Windows;
import loadcast.core.slot.Row;
import loadcast.core.slot.Slot;

final class MadeUp {
    private MadeUp() {}

    static float[] noise(int length) {
        Random random = new Random(7);
        float[] values = new float[length];
        for (int t = 0; t < length; t++) {
            values[t] = (float) random.nextGaussian(50, 5);
        }
        return values;
    }

    /** NaN is a gap. */
    static Series series(float... values) {
        Windows windows = new Windows(Settings.of("--step=1m"));
        List<Window> made = new ArrayList<>();
        for (int t = 0; t < values.length; t++) {
            if (!Float.isNaN(values[t])) {
                float[] sixths = new float[Row.SIXTHS];
                Arrays.fill(sixths, values[t]);
                Row.Member member = new Row.Member(new Slot("m", "cpu", t, values[t], Labels.NONE), sixths);
                windows.observe(new Row("m", t, List.of(member), List.of()), made::add);
            }
        }
        return new Series(Duration.ofMinutes(1), made);
    }
}
