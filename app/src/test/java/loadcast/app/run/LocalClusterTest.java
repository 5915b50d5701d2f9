package loadcast.app.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import loadcast.core.FailureException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LocalClusterTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theLossOfItsOnlyTaskManagerIsAFailureAndNotAnEndlessWait(boolean hasJob, @TempDir Path scratch)
            throws Exception {
        try (LocalCluster cluster = new LocalCluster(1, scratch, new Configuration())) {
            await().atMost(PATIENCE)
                    .until(() -> cluster.flink().requestClusterOverview().get().getNumTaskManagersConnected() == 1);
            if (hasJob) {
                var unused = cluster.submit(endlessJob(), SavepointRestoreSettings.none());
                await().atMost(PATIENCE).until(cluster::isRunning);
            }
            assertThat(cluster.checkedGraph().isPresent()).isEqualTo(hasJob);

            cluster.flink().terminateTaskManager(0).get();

            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThatThrownBy(cluster::checkedGraph)
                            .isInstanceOf(FailureException.class)
                            .hasMessageContaining("Run again"));
        }
    }

    private static StreamExecutionEnvironment endlessJob() {
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment(
                new Configuration().set(RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay"));
        flink.setParallelism(1).fromSequence(1, Long.MAX_VALUE).sinkTo(new DiscardingSink<>());
        return flink;
    }
}
