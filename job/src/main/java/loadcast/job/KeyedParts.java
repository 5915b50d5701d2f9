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

    private final MapState<String, byte[]> state;

    public KeyedParts(RuntimeContext context) {
        state = context.getMapState(
                new MapStateDescriptor<>(STATE_NAME, StringSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE));
    }

    @Override
    public byte @Nullable [] get(String name) {
        return access(() -> state.get(name));
    }

    @Override
    public void put(String name, byte[] bytes) {
        access(() -> {
            state.put(name, bytes);
            return name;
        });
    }

    @Override
    public void removeAll(String prefix) {
        access(() -> {
            List<String> names = new ArrayList<>();
            state.keys().forEach(names::add);
            for (String name : names) {
                if (name.startsWith(prefix)) {
                    state.remove(name);
                }
            }
            return prefix;
        });
    }

    private static <T> T access(Callable<T> action) {
        try {
            return action.call();
        } catch (Exception failure) {
            throw new FlinkRuntimeException("The state backend failed.", failure);
        }
    }
}
