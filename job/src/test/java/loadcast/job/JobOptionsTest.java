package loadcast.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import loadcast.core.UsageException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class JobOptionsTest {
    private static final Map<String, String> CLUSTER = Map.of(
            "parallelism.default", "12",
            "state.backend.type", "rocksdb",
            "execution.checkpointing.interval", "4 min",
            "execution.checkpointing.tolerable-failed-checkpoints", "0");

    private static Map<String, String> effective(Map<String, String> cluster, String... arguments) {
        JobOptions options = CommandLine.populateCommand(new JobOptions(), arguments);
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment(Configuration.fromMap(cluster));
        flink.configure(options.configuration(flink.getConfiguration()));
        return flink.getConfiguration().toMap();
    }

    @Test
    void theDefaultsFillWhatFlinkLeavesOpen() {
        assertThat(effective(Map.of()))
                .containsEntry("parallelism.default", Integer.toString(new JobOptions().parallelism()))
                .containsEntry("state.backend.type", "hashmap")
                .containsEntry("execution.checkpointing.interval", "30 s")
                .containsEntry("execution.checkpointing.timeout", "1 h")
                .containsEntry("execution.checkpointing.tolerable-failed-checkpoints", "3")
                .containsEntry("execution.checkpointing.externalized-checkpoint-retention", "RETAIN_ON_CANCELLATION");
    }

    @Test
    void flinksConfigurationWinsOverTheDefaultsWhichThenFollowIt() {
        assertThat(effective(CLUSTER))
                .containsAllEntriesOf(CLUSTER)
                .containsEntry("execution.checkpointing.incremental", "true")
                .containsEntry("execution.checkpointing.min-pause", "2 min");
    }

    @Test
    void anOptionWinsOverFlinksConfiguration() {
        assertThat(effective(CLUSTER, "--parallelism=3", "--state-backend=HEAP", "--checkpoint-interval=10s"))
                .containsEntry("parallelism.default", "3")
                .containsEntry("state.backend.type", "hashmap")
                .containsEntry("execution.checkpointing.interval", "10 s");
    }

    @ParameterizedTest
    @CsvSource({
        "parallelism.default, 721, parallelism must be from 1 to 720",
        "pipeline.max-parallelism, 128, savepoints all have 720",
        "execution.checkpointing.interval, 50 ms, at least 100ms"
    })
    void whatTheJobCannotKeepToIsRefused(String key, String value, String message) {
        assertThatThrownBy(() -> effective(Map.of(key, value)))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining(message);
    }
}
