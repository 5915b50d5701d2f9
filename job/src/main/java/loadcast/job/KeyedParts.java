package loadcast.job;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import loadcast.core.state.Parts;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** The current machine's parts in Flink's keyed state. Flink sees only bytes, so all versioning is the core's. */
public final class KeyedParts implements Parts {
    static final String STATE_NAME = "parts";

    /** In a state of their own, RocksDB does not rewrite and upload them at each compaction of the others. */
    static final String ARCHIVES = "archives";

    private final MapState<String, byte[]> changing;
    private final MapState<String, byte[]> archives;

    public KeyedParts(RuntimeContext context) {
        changing = context.getMapState(descriptor(STATE_NAME));
        archives = context.getMapState(descriptor(ARCHIVES));
    }

    static MapStateDescriptor<String, byte[]> descriptor(String state) {
        return new MapStateDescriptor<>(state, StringSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE);
    }

    @Override
    public byte @Nullable [] get(String name) {
        return access(() -> stateOf(name).get(name));
    }

    @Override
    public void put(String name, byte[] bytes) {
        access(() -> {
            stateOf(name).put(name, bytes);
            return name;
        });
    }

    @Override
    public void removeAll(String prefix) {
        access(() -> {
            List<String> names = new ArrayList<>();
            changing.keys().forEach(names::add);
            archives.keys().forEach(names::add);
            for (String name : names) {
                if (name.startsWith(prefix)) {
                    stateOf(name).remove(name);
                }
            }
            return prefix;
        });
    }

    private MapState<String, byte[]> stateOf(String name) {
        return name.endsWith(ARCHIVE) ? archives : changing;
    }

    private static <T> T access(Callable<T> action) {
        try {
            return action.call();
        } catch (Exception failure) {
            throw new FlinkRuntimeException("The state backend failed.", failure);
        }
    }
}
