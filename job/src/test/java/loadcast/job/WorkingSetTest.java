package loadcast.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class WorkingSetTest {
    private final Map<Integer, Integer> stored = new HashMap<>();
    private int loads;

    private WorkingSet<Integer, AtomicInteger> counters(int capacity) {
        return new WorkingSet<>(
                capacity,
                key -> {
                    loads++;
                    return new AtomicInteger(stored.getOrDefault(key, 0));
                },
                (key, counter) -> stored.put(key, counter.get()),
                counter -> counter.get() % 5 == 0);
    }

    /** Key 0 stands for a checkpoint. */
    @Property(seed = "1", tries = 300)
    void everyCheckpointHoldsEveryChangeAtAnyCapacity(
            @ForAll @IntRange(max = 8) int capacity, @ForAll List<@IntRange(max = 6) Integer> keys) {
        stored.clear();
        WorkingSet<Integer, AtomicInteger> counters = counters(capacity);
        Map<Integer, Integer> expected = new HashMap<>();
        long now = 0;
        for (int key : keys) {
            now += WorkingSet.PATIENCE / 4;
            counters.update(key, AtomicInteger::incrementAndGet);
            expected.merge(key, 1, Integer::sum);
            if (key == 0) {
                counters.writeBack(now);
                assertThat(stored).isEqualTo(expected);
            }
        }
    }

    @Test
    void aFullSetKeepsItsKeysAndLoadsAnotherOnceForUsesInARow() {
        WorkingSet<Integer, AtomicInteger> counters = counters(1);

        List.of(1, 2, 2, 2, 3, 3, 1).forEach(key -> counters.update(key, AtomicInteger::incrementAndGet));

        assertThat(loads).isEqualTo(3);
        assertThat(stored).isEqualTo(Map.of(2, 3));
    }

    @Test
    void anObjectThatIsDueIsSavedWithoutACheckpoint() {
        WorkingSet<Integer, AtomicInteger> counters = counters(1);

        for (int i = 0; i < 7; i++) {
            counters.update(1, AtomicInteger::incrementAndGet);
        }

        assertThat(stored).isEqualTo(Map.of(1, 5));
    }

    @Test
    void aKeyOutlivesCheckpointsUntilItHasLongGoneUnused() {
        WorkingSet<Integer, AtomicInteger> counters = counters(1);
        counters.update(1, AtomicInteger::incrementAndGet);
        counters.writeBack(0);
        stored.clear();
        counters.writeBack(WorkingSet.PATIENCE);
        assertThat(stored).isEmpty();
        counters.update(1, AtomicInteger::incrementAndGet);
        assertThat(loads).isOne();
        counters.writeBack(WorkingSet.PATIENCE);
        counters.writeBack(2 * WorkingSet.PATIENCE + 1);
        counters.update(1, AtomicInteger::incrementAndGet);
        assertThat(loads).isEqualTo(2);
    }
}
