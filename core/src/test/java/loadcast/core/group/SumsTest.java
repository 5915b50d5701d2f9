package loadcast.core.group;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import loadcast.core.Labels;
import loadcast.core.MemoryParts;
import loadcast.core.Reading;
import loadcast.core.Settings;
import loadcast.core.slot.Ignored;
import loadcast.core.slot.MachineSorter;
import loadcast.core.slot.SeriesEvent;
import loadcast.core.slot.Share;
import loadcast.core.slot.Slot;
import loadcast.core.slot.SorterOutput;
import loadcast.core.state.StateWriter;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SumsTest {
    private static final Settings SETTINGS = Settings.of("--step=60s", "--group-by=service");

    private static final class Sorted implements SorterOutput {
        final List<Share> shares = new ArrayList<>();
        final List<Slot> slots = new ArrayList<>();

        /** One machine's readings, with its sorter stored and loaded after each. */
        Sorted add(List<Reading> readings) {
            MemoryParts parts = new MemoryParts();
            String machine = readings.get(0).machine();
            for (Reading reading : readings) {
                MachineSorter sorter = MachineSorter.load(SETTINGS, machine, parts);
                sorter.acceptInOrder(reading, this);
                sorter.save(parts, new StateWriter());
            }
            MachineSorter.load(SETTINGS, machine, parts).drain(this);
            return this;
        }

        List<SeriesEvent> sums() {
            Map<Change.Key, GroupSeries> groups = new HashMap<>();
            Changes changes =
                    new Changes(change -> groups.computeIfAbsent(change.key(), key -> new GroupSeries(SETTINGS, key))
                            .add(change));
            shares.forEach(changes::add);
            changes.flush();
            List<SeriesEvent> events = new ArrayList<>();
            groups.values().forEach(series -> series.drain(events::add));
            return events;
        }

        @Override
        public void emit(SeriesEvent event) {
            if (event instanceof Slot slot) {
                slots.add(slot);
            }
        }

        @Override
        public void emit(Share share) {
            shares.add(share);
        }

        @Override
        public void ignore(String metric, Ignored why) {}
    }

    private static Slot sum(String service, String metric, long slot, float value) {
        return new Slot("service=" + service, metric, slot, value, Labels.of(Map.of("service", service)));
    }

    private static List<Reading> minutes(String machine, String service, double value, long... minutes) {
        return Arrays.stream(minutes)
                .mapToObj(minute -> LiveRig.reading(machine, service, minute * 60_000, value))
                .toList();
    }

    @Property(tries = 200, seed = "1")
    void floatsOfAnySizeAddUpExactly(@ForAll List<Float> terms, @ForAll float takenBack) {
        ExactSum sum = new ExactSum();
        sum.add(takenBack);
        terms.forEach(sum::add);
        sum.add(-takenBack);
        double exact = terms.stream()
                .map(term -> new BigDecimal(term))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .doubleValue();
        assertThat(sum.rounded()).isEqualTo((float) Math.max(-Float.MAX_VALUE, Math.min(Float.MAX_VALUE, exact)));
    }

    @Property(tries = 25, seed = "1")
    void aSlotIsTheSumOfTheMembersOwnSlotsInAnyOrderOfShares(@ForAll long seed) {
        Random random = new Random(seed);
        Sorted sorted = new Sorted();
        for (int machine = 0; machine < 5; machine++) {
            List<Reading> readings = new ArrayList<>();
            long interval = machine % 2 == 0 ? 60_000 : 15_000;
            for (long time = random.nextInt(600_000); time < 6_000_000; time += interval) {
                double value = Math.scalb(random.nextDouble() - 0.2, random.nextInt(40));
                readings.add(LiveRig.reading("m" + machine, "web", time + random.nextInt(3_000), value));
                time += random.nextInt(8) == 0 ? interval * random.nextInt(12) : 0;
            }
            sorted.add(readings);
        }
        Map<Long, Map<String, Float>> bySlot = new TreeMap<>();
        sorted.slots.forEach(slot -> bySlot.putIfAbsent(slot.index(), new HashMap<>()));
        for (Slot slot : sorted.slots) {
            for (long index = slot.index(); index <= slot.index() + 3; index++) {
                bySlot.getOrDefault(index, new HashMap<>()).put(slot.machine(), slot.mean());
            }
        }
        List<SeriesEvent> expected = new ArrayList<>();
        bySlot.forEach((index, members) -> expected.add(sum("web", "cpu", index, (float) members.values().stream()
                .map(mean -> new BigDecimal(mean))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .doubleValue())));
        Collections.shuffle(sorted.shares, random);
        assertThat(sorted.sums()).isEqualTo(expected);
    }

    @Test
    void aMemberThatChangesGroupIsNotCarriedInTheOldOne() {
        List<Reading> mover = new ArrayList<>(minutes("mover", "web", 10, 0, 1));
        mover.addAll(minutes("mover", "db", 10, 2));
        assertThat(new Sorted()
                        .add(mover)
                        .add(minutes("a", "web", 1, 0, 1, 2))
                        .add(minutes("nobody's", "", 100, 0, 1, 2))
                        .sums())
                .containsExactlyInAnyOrder(
                        sum("web", "cpu", 0, 11),
                        sum("web", "cpu", 1, 11),
                        sum("web", "cpu", 2, 1),
                        sum("db", "cpu", 2, 10));
    }

    @Test
    void carriedValuesAloneMakeNoSlotAndALongGapStartsAfresh() {
        assertThat(new Sorted().add(minutes("a", "web", 1, 0, 2, 20_000_000)).sums())
                .containsExactly(
                        sum("web", "cpu", 0, 1),
                        sum("web", "cpu", 2, 1),
                        new SeriesEvent.Expired("service=web", "cpu"),
                        sum("web", "cpu", 20_000_000, 1));
    }

    @Test
    void aMachineInTwoServicesCountsInEach() {
        List<Reading> both = new ArrayList<>(minutes("both", "web", 1, 0, 1));
        both.addAll(minutes("both", "db", 10, 0, 1));
        both.sort(Comparator.comparingLong(Reading::time));
        assertThat(new Sorted().add(both).add(minutes("a", "web", 100, 0, 1)).sums())
                .containsExactlyInAnyOrder(
                        sum("web", "cpu", 0, 101),
                        sum("web", "cpu", 1, 101),
                        sum("db", "cpu", 0, 10),
                        sum("db", "cpu", 1, 10));
    }

    @Test
    void allSeriesOfAMetricCountHoweverManyAMachineHas() {
        Sorted sorted = new Sorted()
                .add(List.of(tagged("one", "disk", "sda", 0, 100)))
                .add(List.of(tagged("two", "disk", "sda", 0, 10), tagged("two", "disk", "sdb", 0, 1)));
        assertThat(sorted.sums()).containsExactly(sum("web", "cpu", 0, 111));
    }

    @Test
    void aMemberWhoseVersionsOverlapStaysInTheSum() {
        List<Reading> upgraded = new ArrayList<>();
        for (int minute = 0; minute < 10; minute++) {
            if (minute <= 4) {
                upgraded.add(tagged("a", "version", "1", minute, 1));
            }
            if (minute >= 4) {
                upgraded.add(tagged("a", "version", "2", minute, 10));
            }
        }
        assertThat(new Sorted().add(upgraded).sums())
                .map(Slot.class::cast)
                .allMatch(slot -> slot.metric().equals("cpu"))
                .extracting(Slot::mean)
                .containsExactly(1f, 1f, 1f, 1f, 11f, 11f, 11f, 11f, 10f, 10f);
    }

    private static Reading tagged(String machine, String label, String text, long minute, double value) {
        return new Reading(machine, "cpu", minute * 60_000, value, Labels.of(Map.of("service", "web", label, text)));
    }
}
