package loadcast.core.deep;

import java.util.Arrays;
import java.util.List;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.model.Forecaster;
import loadcast.core.series.Rehearsal;
import loadcast.core.slot.Row;
import loadcast.core.slot.Slot;
import org.jspecify.annotations.Nullable;

/** Makes examples of a series' stored slots. They lack the machine's other metrics, and the samples within a slot. */
final class DeepPrompter implements Rehearsal.Prompter {
    private final Settings settings;
    private final String machine;
    private final String metric;
    private final Windows windows;

    /** Made when first needed, since most loads rehearse nothing. */
    private @Nullable Preprocessor preprocessor;

    DeepPrompter(Settings settings, String machine, String metric) {
        this.settings = settings;
        this.machine = machine;
        this.metric = metric;
        windows = new Windows(settings);
    }

    @Override
    public void prompt(long slot, float value, List<Forecaster> models) {
        float[] sixths = new float[Row.SIXTHS];
        Arrays.fill(sixths, Float.NaN);
        Row.Member member = new Row.Member(new Slot(machine, metric, slot, value, Labels.NONE), sixths);
        windows.observe(new Row(machine, slot, List.of(member), List.of()), window -> {
            if (!models.isEmpty()) {
                Prepared prepared = preprocessor().prepare(window);
                models.forEach(model -> ((DeepModel) model).see(prepared));
            }
        });
    }

    private Preprocessor preprocessor() {
        if (preprocessor == null) {
            preprocessor = new Preprocessor(settings, machine, metric, false);
        }
        return preprocessor;
    }
}
