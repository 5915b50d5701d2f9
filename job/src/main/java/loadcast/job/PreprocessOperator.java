package loadcast.job;

import loadcast.core.Settings;
import loadcast.core.deep.Prepared;
import loadcast.core.deep.Preprocessor;
import loadcast.core.deep.Window;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import loadcast.job.stream.Staged;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The side branch's second stage: VMD and SOM, by a {@link Preprocessor} for each series. */
final class PreprocessOperator extends StageOperator<Staged<Window>, Staged<Prepared>, Preprocessor> {
    private static final long serialVersionUID = 1;

    private final Settings settings;
    private final boolean withModes;

    PreprocessOperator(Settings settings, boolean withModes) {
        super(SideBranch.BUDGET_PER_OBJECT);
        this.settings = settings;
        this.withModes = withModes;
    }

    @Override
    public void processElement(StreamRecord<Staged<Window>> element) {
        String machine = element.getValue().machine();
        String metric = element.getValue().metric();
        Window window = element.getValue().value();
        if (window == null) {
            forget(machine, metric, Preprocessor::forget);
            send(new Staged<>(machine, metric, null));
        } else {
            update(machine, metric, preprocessor -> send(new Staged<>(machine, metric, preprocessor.prepare(window))));
        }
    }

    @Override
    Preprocessor load(String machine, String metric, Parts parts) {
        return Preprocessor.load(settings, machine, metric, withModes, parts);
    }

    @Override
    void save(Preprocessor preprocessor, Parts parts, StateWriter out) {
        preprocessor.save(parts, out);
    }
}
