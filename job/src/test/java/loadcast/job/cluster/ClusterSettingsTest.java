package loadcast.job.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.apache.flink.client.program.ProgramParametrizationException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClusterSettingsTest {
    @TempDir
    Path folder;

    private Configuration durable() {
        return Configuration.fromMap(Map.of(
                "execution.checkpointing.dir", "file://" + folder.resolve("checkpoints"),
                "execution.checkpointing.savepoint-dir", "file://" + folder.resolve("savepoints")));
    }

    private Path save(String where, long number) throws Exception {
        Path state = Files.createDirectories(folder.resolve(where));
        try (OutputStream out = Files.newOutputStream(state.resolve("_metadata"))) {
            Checkpoints.storeCheckpointMetadata(new CheckpointMetadata(number, List.of(), List.of()), out);
        }
        return state;
    }

    private Path saveLongAgo(String where, long number) throws Exception {
        Path state = save(where, number);
        Files.setLastModifiedTime(state.resolve("_metadata"), FileTime.fromMillis(1_000_000));
        return state;
    }

    private void assertResumes(Path state, String claim) {
        assertThat(ClusterSettings.resuming(durable()).toMap())
                .containsEntry("execution.state-recovery.path", "file:" + state)
                .containsEntry("execution.state-recovery.claim-mode", claim);
    }

    @ParameterizedTest
    @CsvSource({
        "execution.checkpointing.dir, ' ', no durable checkpoint directory",
        "execution.checkpointing.dir, /var/checkpoints, has no scheme",
        "execution.checkpointing.storage, jobmanager, Set it to filesystem",
        "execution.checkpointing.mode, AT_LEAST_ONCE, Set it to EXACTLY_ONCE"
    })
    void settingsThatWouldLoseStateAreRefused(String key, String value, String message) {
        Configuration flink = durable();
        flink.setString(key, value);
        assertThatThrownBy(() -> ClusterSettings.checked(flink)).hasMessageContaining(message);
    }

    @Test
    void theSubmittersCoresDoNotChooseTheParallelism() {
        assertThat(ClusterSettings.checked(durable()).toMap()).containsEntry("parallelism.default", "1");
    }

    @Test
    void resumingTakesTheHighestCompleteNumberAndClaimsNoSavepoint() throws Exception {
        assertThat(ClusterSettings.resuming(durable()).toMap()).isEmpty();

        save("checkpoints/b/chk-9", 9);
        Path newest = save("checkpoints/a/chk-10", 10);
        Files.createDirectories(folder.resolve("checkpoints/a/chk-11"));
        assertResumes(newest, "CLAIM");

        Path savepoint = save("savepoints/savepoint-a", 12);
        assertResumes(savepoint, "NO_CLAIM");

        Files.writeString(savepoint.resolve("_metadata"), "junk");
        assertThatThrownBy(() -> ClusterSettings.resuming(durable())).hasMessageContaining(savepoint + " is damaged");
    }

    @ParameterizedTest
    @CsvSource({
        "checkpoints/bbbbbb02/chk-3, 3",
        "checkpoints/bbbbbb02/chk-499, 499",
        "savepoints/savepoint-bbbbbb-1, 499",
        // Under high availability, a job that starts again may keep its id.
        "checkpoints/aaaaaa01/chk-499, 499",
        "savepoints/savepoint-aaaaaa-1, 3"
    })
    void stateThatWasGivenUpIsNotResumedForItsHigherNumber(String later, long number) throws Exception {
        saveLongAgo("checkpoints/aaaaaa01/chk-500", 500);
        save(later, number);
        assertThatThrownBy(() -> ClusterSettings.resuming(durable()))
                .hasMessageContainingAll("chk-500", later, "Move away");
    }

    @ParameterizedTest
    @CsvSource({"checkpoints/aaaaaa01/chk-500, CLAIM", "savepoints/savepoint-aaaaaa-2, NO_CLAIM"})
    void aSavepointThatItsOwnJobOvertookIsNoReasonToRefuse(String quicker, String claim) throws Exception {
        Path newest = saveLongAgo(quicker, 500);
        save("savepoints/savepoint-aaaaaa-1", 499);
        assertResumes(newest, claim);
    }

    @Test
    void aCheckpointThatASavepointOfItsJobOvertookIsNoReasonToRefuse() throws Exception {
        Path newest = saveLongAgo("savepoints/savepoint-aaaaaa-2", 500);
        save("checkpoints/aaaaaa01/chk-499", 499);
        assertResumes(newest, "NO_CLAIM");
    }

    @Test
    void aFolderThatFlinkCannotListIsNamed() throws Exception {
        Files.createDirectories(folder.resolve("savepoints/before-10:00"));
        assertThatThrownBy(() -> ClusterSettings.resuming(durable())).hasMessageContainingAll("before-10:00", "Rename");
    }

    @Test
    void resumingBesideANamedSavepointIsRefused() {
        Configuration flink = durable();
        flink.setString("execution.state-recovery.path", "file:///savepoint");
        assertThatThrownBy(() -> ClusterSettings.resuming(flink)).hasMessageContaining("Leave out either");
    }

    @ParameterizedTest
    @CsvSource({"--horizn=3, Did you mean --horizon?", "--seed=1, Missing --step", "--config=nowhere, does not exist"})
    void wrongUsageIsOfTheKindThatFlinkPrintsWithoutATrace(String option, String message) {
        assertThatThrownBy(() -> JobMain.main(new String[] {"--bootstrap-servers=127.0.0.1:1", option}))
                .isInstanceOf(ProgramParametrizationException.class)
                .hasMessageContaining(message);
    }
}
