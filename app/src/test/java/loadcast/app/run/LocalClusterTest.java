package loadcast.app.run;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.time.Duration;
import loadcast.core.FailureException;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocalClusterTest {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Test
    void theLossOfItsOnlyTaskManagerIsAFailureAndNotAnEndlessWait(@TempDir Path scratch) throws Exception {
        try (LocalCluster cluster = new LocalCluster(1, scratch, new Configuration())) {
            await().atMost(PATIENCE)
                    .until(() -> cluster.flink().requestClusterOverview().get().getNumTaskManagersConnected() == 1);
            cluster.requireWorker();

            cluster.flink().terminateTaskManager(0).get();

            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThatThrownBy(cluster::requireWorker)
                            .isInstanceOf(FailureException.class)
                            .hasMessageContaining("Run again"));
        }
    }
}
