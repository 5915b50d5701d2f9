package loadcast.job;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import loadcast.core.FailureException;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.jspecify.annotations.Nullable;

/**
 * The live objects of the keys in use, in front of keyed state. They are written back before each checkpoint, not after
 * each sample, and those that have long gone unused are dropped. Once it is full, each further key displaces the
 * newest: a fleet reports in turn, so evicting the least recent would never hit at all.
 */
final class WorkingSet<K, V> {
    /** Longer than the usual steps, or a live fleet would be dropped between any two of its samples. */
    static final long PATIENCE = Duration.ofMinutes(16).toMillis();

    private static final int HEAP_SHARE = 4;

    private static final class Entry<V> {
        final V value;
        boolean changed;
        long savedAt;

        Entry(V value) {
            this.value = value;
        }
    }

    private final Map<K, Entry<V>> entries = new HashMap<>();
    private final long capacity;
    private final Function<K, V> loader;
    private final BiConsumer<K, V> saver;
    private final Predicate<V> isDue;
    private @Nullable K newest;

    /**
     * @param loader must first make the key's machine the current one, as must {@code saver}
     * @param isDue whether an object that has just changed is saved without waiting for the checkpoint
     */
    WorkingSet(long capacity, Function<K, V> loader, BiConsumer<K, V> saver, Predicate<V> isDue) {
        this.capacity = capacity;
        this.loader = loader;
        this.saver = saver;
        this.isDue = isDue;
    }

    /** The bytes of heap that the working sets of one subtask may take together. */
    static long budget(RuntimeContext context) {
        Runtime jvm = Runtime.getRuntime();
        int subtasks = context.getTaskInfo().getNumberOfParallelSubtasks();
        return jvm.maxMemory() / HEAP_SHARE / Math.min(subtasks, jvm.availableProcessors());
    }

    /** Applies a change to the object of a key that belongs to the current machine. */
    void update(K key, Consumer<V> change) {
        Entry<V> entry = entries.get(key);
        if (entry == null) {
            entry = admit(key);
        }
        entry.changed = true;
        change.accept(entry.value);
        if (isDue.test(entry.value)) {
            saver.accept(key, entry.value);
        }
    }

    /** The set may hold one key over its capacity, always the newest, since a machine's readings come in a row. */
    private Entry<V> admit(K key) {
        K leaving = newest;
        if (leaving != null && entries.size() > capacity) {
            saver.accept(leaving, Objects.requireNonNull(entries.remove(leaving)).value);
        }
        Entry<V> entry = new Entry<>(load(key));
        entries.put(key, entry);
        newest = key;
        return entry;
    }

    /** Drops an object without saving it. */
    void discard(K key) {
        entries.remove(key);
    }

    /** @param now the wall clock, in milliseconds */
    void writeBack(long now) {
        entries.forEach((key, entry) -> {
            if (entry.changed) {
                saver.accept(key, entry.value);
                entry.changed = false;
                entry.savedAt = now;
            }
        });
        entries.values().removeIf(entry -> now - entry.savedAt > PATIENCE);
    }

    private V load(K key) {
        try {
            return loader.apply(key);
        } catch (FailureException refused) {
            // A restart would meet the same state.
            throw new SuppressRestartsException(refused);
        }
    }
}
