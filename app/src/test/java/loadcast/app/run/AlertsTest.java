package loadcast.app.run;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import loadcast.app.replay.RealPrometheus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AlertsTest {
    @Test
    void promtoolAcceptsTheAlertsOfTheManual(@TempDir Path folder) throws Exception {
        List<String> expressions = Files.readAllLines(Path.of("../docs/monitoring.md")).stream()
                .dropWhile(line -> !line.startsWith("| Alert "))
                .skip(2)
                .takeWhile(line -> line.startsWith("|"))
                .map(row -> row.split("`", -1)[1].replace("…", "flink_taskmanager_job_task_operator_loadcast"))
                .toList();
        assertThat(expressions).isNotEmpty();
        Files.writeString(
                folder.resolve("rules.yaml"),
                expressions.stream()
                        .map(expression -> "{alert: A, expr: '" + expression + "'}")
                        .collect(joining(", ", "groups: [{name: manual, rules: [", "]}]")));

        try (RealPrometheus prometheus = new RealPrometheus(folder)) {
            prometheus.promtool("", "check", "rules", "--lint=none", "rules.yaml");
        }
    }
}
