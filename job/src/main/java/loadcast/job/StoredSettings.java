package loadcast.job;

import java.time.Duration;
import java.util.List;
import loadcast.core.Durations;
import loadcast.core.FailureException;
import loadcast.core.Settings;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.state.OperatorStateStore;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/**
 * The options that give all state its meaning, checked before the first sample. A machine's own state would refuse them
 * only when it next reports, and by then a checkpoint might hold a mix of both.
 */
final class StoredSettings {
    private static final int VERSION = 1;

    private StoredSettings() {}

    /** {@code u8 version | varint step in seconds, horizon} */
    static void checkAndStore(Settings settings, OperatorStateStore store) throws Exception {
        ListState<byte[]> state =
                store.getUnionListState(new ListStateDescriptor<>("settings", BytePrimitiveArraySerializer.INSTANCE));
        try {
            for (byte[] stored : state.get()) {
                StateReader in = new StateReader(stored, "state");
                in.readVersion(VERSION);
                in.requireSame(
                        "--step",
                        Durations.format(Duration.ofSeconds(in.readLong())),
                        Durations.format(settings.step()));
                in.requireSame("--horizon", in.readInt(), settings.horizon());
            }
        } catch (FailureException refused) {
            throw new SuppressRestartsException(refused);
        }
        StateWriter out = new StateWriter();
        out.writeVersion(VERSION);
        out.writeLong(settings.step().toSeconds());
        out.writeInt(settings.horizon());
        state.update(List.of(out.take()));
    }
}
