package loadcast.replay.trace;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import loadcast.core.UsageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MessageFilesTest {
    private static final String A = "{\"machine\":\"a\",\"time\":1767571200,\"cpu\":1.5}";
    private static final String B = "{\"machine\":\"b\",\"time\":1767571260,\"cpu\":2}";
    private static final String AT = " 1767571200000000000\n";

    @TempDir
    Path folder;

    private Path file(String text) {
        return Traces.write(folder.resolve("dump"), text);
    }

    @Test
    void everyWayToSaveTheSameMessagesReadsTheSame() {
        for (String text : List.of(
                A + "\n" + B,
                "\uFEFF" + A + "\r\n  \r\n" + B + "\r\n\r\n",
                A + "\r" + B + "\r",
                "# exported\n" + A + "\n" + B + "\n",
                "[" + A + ",\n" + B + "]",
                "// exported\n[" + A + ", " + B + ",]",
                (A + "\n" + B).replace("{", "{\n  ").replace(",", ",\n  "))) {
            Traces.Read read = Traces.read(file(text));
            assertThat(read.values()).as(text).containsExactly("a cpu 1.5", "b cpu 2.0");
            assertThat(read.skipped().count()).isZero();
        }
        Traces.write(folder.resolve("all/1.jsonl.gz"), A);
        Traces.write(folder.resolve("all/2.json"), ("\uFEFF" + B + "\r\n").getBytes(UTF_16LE));
        Traces.write(folder.resolve("all/about.json"), "{\"source\":\"a note\"}");
        assertThat(Traces.read(folder.resolve("all")).values()).containsExactly("a cpu 1.5", "b cpu 2.0");
    }

    @Test
    void formatsMayMixAndASplitMetricIsJoinedAgain() {
        String tags = "cpu,cpu=cpu-total,host=t ";
        assertThat(Traces.read(file(tags + "usage_idle=60" + AT + tags + "usage_iowait=10" + AT + A))
                        .values())
                .containsExactly("a cpu 1.5", "t cpu 30.0");
    }

    @Test
    void aTableWithAnEqualsSignInItsCellsIsStillATable() {
        assertThat(Traces.read(file("time,machine,note,cpu\n1767571200,a,on call=1,5\n1767571260,a,on call=1,6\n"))
                        .values())
                .containsExactly("a cpu 5.0", "a cpu 6.0");
    }

    @Test
    void aBadLineIsReportedWithItsNumberInWhicheverPartItLies() {
        String text = IntStream.rangeClosed(1, 400)
                .mapToObj(line -> line == 1 || line == 333 ? A.substring(9) : A.replace("\"a\"", "\"m" + line + '"'))
                .collect(Collectors.joining("\r\n"));
        Traces.Read read = Traces.drain(Traces.options(file(text)).read(Set.of(), ReadProgress.NONE, 2_000, 1 << 20));
        assertThat(read.readings()).hasSize(398);
        assertThat(read.skipped().examples())
                .extracting(SkippedRows.Example::place)
                .containsExactly(folder.resolve("dump") + ":1", folder.resolve("dump") + ":333");
    }

    @Test
    void aFileThatGivesNothingSaysWhyWithAnExampleAndTheOption() {
        assertRefused("disk,host=a used=1" + AT, "disk,host=a", "no cpu or memory", "--metrics");
        assertRefused("{\"node\":\"a\",\"cpu\":1}", "line 1", "{\"node\"", "--machine-label");
        assertRefused("mem,host=a used_percent=1\n", "time is missing");
        assertRefused(A + "\n" + "{\"cut\n".repeat(3), "dump:2", "3 of 4 messages");
        assertRefused("[" + A + ",\n{\"cut\n", "dump:2", "not JSON");
        assertRefused("```json\n[" + A + "]\n```\n", "dump:1", "not JSON");
    }

    private void assertRefused(String text, String... words) {
        assertThatThrownBy(() -> Traces.read(file(text)))
                .isInstanceOf(UsageException.class)
                .hasMessageContainingAll(words);
    }
}
