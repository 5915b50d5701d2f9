package loadcast.app.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.LongStream;
import loadcast.app.Cli;
import loadcast.app.TestKafka;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class ThePresentTest {
    @RegisterExtension
    final TestKafka kafka = new TestKafka();

    @TempDir
    Path folder;

    private static long now() {
        return Instant.now().getEpochSecond();
    }

    @Test
    void aShiftedTraceEndsWithinAStepOfNowAndKeepsItsPlaceInTheSlots() throws Exception {
        Path trace = Files.write(
                folder.resolve("a.csv"), List.of("time,cpu", "1767571207,1", "1767571267,2", "1767571327,3"));
        long before = now();
        Cli.succeed("replay", trace, "--shift-to-now", kafka.inputOptions());

        List<Long> times = kafka.read("input").stream().map(Records::second).toList();
        long last = times.get(2);
        assertThat(last).isBetween(before - 60, now());
        assertThat(last % 60).isEqualTo(7);
        assertThat(times).containsExactly(last - 120, last - 60, last);
    }

    @Test
    void emitFromNowStillPublishesWhatHappenedWhileTheJobWasDown() {
        long start = now();
        send(start - 30, start);
        run("--parallelism=1");
        assertThat(kafka.read("forecasts")).isEmpty();

        long stopped = now();
        send(start, stopped + 1);
        await().until(() -> now() > stopped + 1);
        run("--parallelism=2");
        assertThat(kafka.read("forecasts").stream().map(Records::second))
                .contains(stopped - 1, stopped)
                .allMatch(time -> time >= start);
    }

    private void send(long from, long to) {
        kafka.send(
                LongStream.range(from, to)
                        .mapToObj(time -> "{\"machine\":\"a\",\"time\":" + time + ",\"cpu\":5}")
                        .toList(),
                i -> 0);
    }

    private void run(String parallelism) {
        String[] options = Cli.words("--step=1s", "--models=naive", "--until-end", "--emit-from=now", parallelism);
        Cli.succeed("run", kafka.jobOptions(), "--state-dir", folder.resolve("state"), options);
    }
}
