package loadcast.job;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.function.Supplier;
import java.util.stream.Stream;
import loadcast.core.FailureException;
import loadcast.core.Settings;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.streaming.util.KeyedOneInputStreamOperatorTestHarness;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The stages behind the main lane, which {@link RestoreTest} leaves out. */
class StoredPartsTest {
    static Stream<Supplier<StageOperator<?, ?, ?>>> stages() {
        Settings settings = MainLane.settings();
        return Stream.of(
                () -> new WindowOperator(settings),
                () -> new PreprocessOperator(settings, false),
                () -> new GroupOperator(settings, Duration.ZERO));
    }

    @ParameterizedTest
    @MethodSource("stages")
    void aDamagedOrNewerPartIsRefusedAtTheStart(Supplier<StageOperator<?, ?, ?>> stage) throws Exception {
        byte[] damaged = part(1);
        damaged[1] ^= 1;

        restartWith(part(1), stage);
        assertRefused(damaged, stage, "part 'p' of m is damaged");
        assertRefused(part(StoredSettings.VERSION + 1), stage, "Run the release that wrote it");
    }

    private static byte[] part(int version) {
        StateWriter out = new StateWriter();
        out.writeVersion(version);
        return new StoredPart("m", "p").seal(out);
    }

    private static void assertRefused(byte[] part, Supplier<StageOperator<?, ?, ?>> stage, String why) {
        assertThatThrownBy(() -> restartWith(part, stage))
                .isInstanceOf(SuppressRestartsException.class)
                .cause()
                .isInstanceOf(FailureException.class)
                .hasMessageContaining(why);
    }

    private static void restartWith(byte[] part, Supplier<StageOperator<?, ?, ?>> stage) throws Exception {
        OperatorSubtaskState stored;
        try (var first = new KeyedOneInputStreamOperatorTestHarness<>(stage.get(), input -> "m", Types.STRING)) {
            first.open();
            first.getOperator().setCurrentKey("m");
            new KeyedParts(first.getOperator().getRuntimeContext()).put("p", part);
            stored = first.snapshot(1, 0);
        }
        try (var second = new KeyedOneInputStreamOperatorTestHarness<>(stage.get(), input -> "m", Types.STRING)) {
            second.initializeState(stored);
            second.open();
        }
    }
}
