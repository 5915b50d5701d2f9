package loadcast.job;

import static loadcast.job.MainLane.MINUTE;
import static loadcast.job.MainLane.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import loadcast.connectors.format.Decoding;
import loadcast.core.FailureException;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;
import loadcast.job.MainLane.Checkpoint;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a start makes of stored state, before any sample. */
class RestoreTest {
    private static StoredSettings stored(String options, String formats, String... relearn) {
        Settings settings = MainLane.settings(words(options));
        return new StoredSettings(settings, Decoding.of(settings.metrics(), words(formats)), Set.of(relearn));
    }

    private static String[] words(String text) {
        return text.isEmpty() ? new String[0] : text.split(" ");
    }

    private static MainLane feed(MainLane lane, int from, int to) throws Exception {
        for (int minute = from; minute < to; minute++) {
            lane.send("m", "cpu", minute, minute % 7);
            lane.send("m", "requests", START + minute * MINUTE, minute % 5, Labels.of(Map.of("code", "200")));
            lane.reach(minute);
        }
        return lane;
    }

    private static Checkpoint learned(StoredSettings settings) throws Exception {
        try (MainLane lane = new MainLane(null, settings)) {
            return feed(lane, 0, 30).checkpoint();
        }
    }

    private static Checkpoint restarted(Checkpoint from, StoredSettings settings) throws Exception {
        try (MainLane lane = new MainLane(from, settings)) {
            return lane.checkpoint();
        }
    }

    private static void assertRefused(Checkpoint from, StoredSettings settings, String... message) {
        assertThatThrownBy(() -> restarted(from, settings))
                .isInstanceOf(SuppressRestartsException.class)
                .cause()
                .isInstanceOf(FailureException.class)
                .hasMessageContainingAll(message);
    }

    @Test
    void anotherStepIsRefusedWithTheWayForward() throws Exception {
        assertRefused(
                learned(stored("", "")),
                new StoredSettings(Settings.of("--step=5m"), Decoding.of(Set.of()), Set.of()),
                "learned with --step 1m, not 5m",
                "Pass --step 1m");
    }

    @Test
    void aChangeOfWhatAStoredMetricMeansIsRefusedWithTheWayForward() throws Exception {
        Checkpoint plain = learned(stored("", ""));
        assertRefused(plain, stored("", "--counters=requests"), "no --counters", "--relearn requests");
        assertRefused(plain, stored("--sum-over=code", "", "cpu"), "no --sum-over", "--relearn requests");
        assertRefused(learned(stored("--sum-over=code", "")), stored("", ""), "with --sum-over code");
    }

    @Test
    void aMetricKeepsItsMeaningWhileItIsLeftOut() throws Exception {
        Checkpoint without = restarted(learned(stored("", "--gauges=requests")), stored("--metrics=cpu", ""));

        restarted(without, stored("", "--gauges=requests"));
        assertRefused(without, stored("", ""), "--gauges requests");
    }

    @Test
    void relearningStartsOneMetricAfreshAndTouchesNoOther() throws Exception {
        // The mark has to outlast a restart that comes before the metric's next sample.
        Checkpoint marked = restarted(learned(stored("", "")), stored("--sum-over=code", "", "requests"));
        try (MainLane lane = feed(new MainLane(marked, stored("--sum-over=code", "")), 30, 60);
                MainLane fresh = feed(new MainLane("--sum-over=code"), 30, 60);
                MainLane unbroken = feed(new MainLane(), 0, 60)) {
            assertThat(forecasts(lane, "requests")).isNotEmpty().isEqualTo(forecasts(fresh, "requests"));
            assertThat(forecasts(lane, "cpu"))
                    .isEqualTo(forecasts(unbroken, "cpu").subList(30, 60));
        }
    }

    @Test
    void optionsForMetricsThatAreNotStoredChangeFreelyAndADroppedMetricComesBack() throws Exception {
        Checkpoint detour = restarted(
                learned(stored("", "")),
                stored("--metrics=bytes --sum-over=device --horizon=3 --models=ewma", "--counters=bytes"));
        try (MainLane lane = feed(new MainLane(detour, stored("", "")), 30, 60);
                MainLane unbroken = feed(new MainLane(), 0, 60)) {
            assertThat(forecasts(lane, "cpu"))
                    .isEqualTo(forecasts(unbroken, "cpu").subList(30, 60));
        }
    }

    private static List<String> forecasts(MainLane lane, String metric) {
        return lane.read("forecasts", "m").stream()
                .filter(record -> record.contains("\"metric\":\"" + metric + "\""))
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sorter", "3:cpu/auto(12)"})
    void aDamagedPartIsRefusedThoughItsMachineIsSilent(String name) throws Exception {
        try (MainLane lane = new MainLane(learned(stored("", "")), stored("", ""))) {
            var operator = (name.equals("sorter") ? lane.sort : lane.forecast).getOperator();
            operator.setCurrentKey("m");
            KeyedParts parts = new KeyedParts(operator.getRuntimeContext());
            byte[] bytes = parts.get(name).clone();
            bytes[bytes.length / 2] ^= 1;
            parts.put(name, bytes);

            assertRefused(lane.checkpoint(), stored("", ""), "part '" + name + "' of m is damaged");
        }
    }

    @Test
    void stateOfALaterReleaseIsRefused() throws Exception {
        try (MainLane lane = new MainLane()) {
            StateWriter out = new StateWriter();
            out.writeVersion(StoredSettings.VERSION + 1);
            lane.sort
                    .getOperator()
                    .getOperatorStateBackend()
                    .getUnionListState(new ListStateDescriptor<>("settings", BytePrimitiveArraySerializer.INSTANCE))
                    .update(List.of(new StoredPart("the job", "settings").seal(out)));

            assertRefused(lane.checkpoint(), stored("", ""), "Run the release that wrote it");
        }
    }
}
