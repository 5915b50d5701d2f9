package loadcast.neural.graph;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;
import loadcast.core.deep.DeepModels;
import loadcast.core.model.ModelKind;
import loadcast.neural.network.Blueprint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompiledNetworkTest {
    private static CompiledNetwork compiled(ModelKind kind, int batchSize) {
        return CompiledNetwork.of(new Blueprint(kind, batchSize, 4, 2, 1, Set.of()));
    }

    @ParameterizedTest
    @EnumSource(names = {"CNN_TCAM_BIGRU", "GAF_CNN_LSTM", "PLO_VMD_TCN_INFORMER"})
    void releasingAThreadFreesItsNetworksAndTheNextOnesAreTheSame(ModelKind kind) {
        CompiledNetwork first = compiled(kind, 2);
        float[] gradient = gradientOf(first);
        assertThat(first.nativeBytes()).isPositive();
        DeepModels.find().releaseThread();
        assertThat(first.nativeBytes()).isZero();
        assertThatIllegalStateException().isThrownBy(() -> gradientOf(first));
        assertThat(gradientOf(compiled(kind, 2))).isEqualTo(gradient);
    }

    private static float[] gradientOf(CompiledNetwork network) {
        Batch batch = network.batch();
        Stream.of(batch.series(), batch.images(), batch.targets(), batch.shares())
                .forEach(values -> Arrays.fill(values, 0.5f));
        return network.gradient(network.initialWeights(1));
    }

    @Test
    void theLeastRecentNetworkIsFreedWhenItMakesRoom() {
        CompiledNetwork oldest = compiled(ModelKind.RNN, 2);
        CompiledNetwork next = compiled(ModelKind.RNN, 3);
        for (int more = 1; more < CompiledNetwork.KEPT; more++) {
            compiled(ModelKind.RNN, 3 + more);
        }
        assertThat(oldest.nativeBytes()).isZero();
        assertThat(next.nativeBytes()).isPositive();
    }
}
