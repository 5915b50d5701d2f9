package loadcast.core.series;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import loadcast.core.MemoryParts;
import loadcast.core.model.ModelKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The promises, for the deep models, on short series and small batches. */
class DeepContractTest extends ModelContractTest {
    @Override
    Stream<ModelKind> models() {
        return Arrays.stream(ModelKind.values()).filter(ModelKind::isDeep);
    }

    @Override
    Sizes sizes() {
        return new Sizes(175, List.of(1, 100), 13, 1, 5 << 20, "--deep-window 4 --deep-batch-size 2");
    }

    @ParameterizedTest
    @EnumSource(names = {"SOM_ATTENTION_LSTM", "PLO_VMD_TCN_INFORMER"})
    void aSearchEndsTheSameWhenItIsRestoredOnTheWay(ModelKind model) {
        SeriesRig restored = rig(model, 12);
        SeriesRig unbroken = rig(model, 12);
        MemoryParts parts = new MemoryParts();
        for (int round = 0; round < 3; round++) {
            for (float value : everyday()) {
                restored.feed(value).saveAndLoad(parts);
            }
            unbroken.feed(everyday());
        }
        assertThat(restored.exactly()).isEqualTo(unbroken.exactly());
    }
}
