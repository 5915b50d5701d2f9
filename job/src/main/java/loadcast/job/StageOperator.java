package loadcast.job;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** An operator, keyed by machine, that runs one object of the core for each machine or series, and stores them. */
@SuppressWarnings("NullAway.Init") // Flink calls open first.
abstract class StageOperator<I, O, S> extends AbstractStreamOperator<O> implements OneInputStreamOperator<I, O> {
    /** In place of a metric, for a stage that has one object for the whole machine. */
    static final String WHOLE_MACHINE = "";

    private static final long serialVersionUID = 1;

    private record Key(String machine, String metric) {}

    private final long budgetPerObject;
    private transient KeyedParts parts;
    private transient WorkingSet<Key, S> live;

    /** @param budgetPerObject an object's size on the heap, over this stage's share of {@link WorkingSet#budget} */
    StageOperator(long budgetPerObject) {
        this.budgetPerObject = budgetPerObject;
    }

    abstract S load(String machine, String metric, Parts parts);

    abstract void save(S object, Parts parts, StateWriter out);

    /** Whether to save it at once. Long saves that all waited for the checkpoint would hold up every forecast. */
    boolean isDueForSave(S object) {
        return false;
    }

    /** Called by {@link #open} for each stored machine, once its parts are known to be sound. */
    void review(String machine, Parts parts) {}

    @Override
    public void open() {
        parts = new KeyedParts(getRuntimeContext());
        StoredParts.verify(getKeyedStateBackend(), machine -> review(machine, parts));
        StateWriter out = new StateWriter();
        live = new WorkingSet<>(
                WorkingSet.budget(getRuntimeContext()) / budgetPerObject,
                key -> {
                    setCurrentKey(key.machine());
                    return load(key.machine(), key.metric(), parts);
                },
                (key, object) -> {
                    setCurrentKey(key.machine());
                    save(object, parts, out);
                },
                this::isDueForSave);
    }

    final void update(String machine, String metric, Consumer<S> change) {
        live.update(new Key(machine, metric), change);
    }

    /** @param removal takes the series out of the stored parts */
    final void forget(String machine, String metric, BiConsumer<String, Parts> removal) {
        live.discard(new Key(machine, metric));
        removal.accept(metric, parts);
    }

    final void send(O record) {
        output.collect(new StreamRecord<>(record));
    }

    final void writeBack() {
        live.writeBack(getProcessingTimeService().getCurrentProcessingTime());
    }

    @Override
    public final void snapshotState(StateSnapshotContext context) {
        writeBack();
    }
}
