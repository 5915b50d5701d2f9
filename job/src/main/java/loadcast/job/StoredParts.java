package loadcast.job;

import java.util.Map;
import java.util.function.Consumer;
import loadcast.core.FailureException;
import loadcast.core.state.StoredPart;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.KeyedStateBackend;
import org.apache.flink.runtime.state.VoidNamespace;
import org.apache.flink.runtime.state.VoidNamespaceSerializer;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.FlinkRuntimeException;

/**
 * Checks all of an operator's parts before its first sample. A part is read only when its machine next reports, and by
 * then newer checkpoints would have copied the damage and displaced the sound ones.
 */
final class StoredParts {
    private StoredParts() {}

    /** @param then gets each machine whose parts are sound, while it is the current key */
    static void verify(KeyedStateBackend<String> backend, Consumer<String> then) {
        verify(backend, KeyedParts.ARCHIVES, machine -> {});
        verify(backend, KeyedParts.STATE_NAME, then);
    }

    private static void verify(KeyedStateBackend<String> backend, String state, Consumer<String> then) {
        try {
            backend.applyToAllKeys(
                    VoidNamespace.INSTANCE,
                    VoidNamespaceSerializer.INSTANCE,
                    KeyedParts.descriptor(state),
                    (machine, parts) -> {
                        for (Map.Entry<String, byte[]> part : parts.entries()) {
                            new StoredPart(machine, part.getKey())
                                    .open(part.getValue())
                                    .readVersion(StoredSettings.VERSION);
                        }
                        then.accept(machine);
                    });
        } catch (Exception failure) {
            // A restart would meet the same state.
            throw ExceptionUtils.findThrowable(failure, FailureException.class)
                    .<RuntimeException>map(SuppressRestartsException::new)
                    .orElseGet(() -> new FlinkRuntimeException("Could not restore the stored parts.", failure));
        }
    }
}
