package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.connectors.format.AdapterAndMetricbeatTest.beat;
import static loadcast.connectors.format.AdapterAndMetricbeatTest.sample;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import loadcast.core.Labels;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.core.UsageException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MixedFormatsTest {
    private static final String METRICS = "cpu,memory,hits,system.network.in.bytes";
    private static final List<String> TOKENS = List.of(
            "{",
            "}",
            "[",
            "]",
            "\"",
            "\\",
            ",",
            " ",
            "=",
            "\n",
            ":",
            "null",
            "{}",
            "[[]]",
            "-",
            "1e999",
            "NaN",
            "true",
            "99999999999999999999",
            "\"\"",
            "\\u0000",
            "\"machine\":\"x\",");

    static List<byte[]> messages() throws InvalidProtocolBufferException {
        String telegraf = "{'fields':{'used_percent':5},'name':'mem','tags':{'host':'a'},'timestamp':1767571200}";
        List<byte[]> messages = new ArrayList<>(Stream.of(
                        "{'machine':'a','cpu':1,'@labels':{'time':'x'},'@parts':[{'metric':'hits','role':'count','since':1,'value':2}]}",
                        "cpu,cpu=cpu-total,host=a\\ b usage_idle=6e1,s='x\\'y' 1767571200000000000\n"
                                + "cpu,cpu=cpu-total,host=a\\ b usage_iowait=1i 1767571200000000000\nhits,host=a value=1u",
                        telegraf,
                        "{'metrics':[" + telegraf + "," + telegraf + "]}",
                        sample("node_cpu_seconds_total", "'cpu':'1','instance':'a:9100','mode':'idle'", "1.5"),
                        beat("'system':{'cpu':{'cores':4,'total':{'pct':1}},'network':{'name':'e','in':{'bytes':5}}}"),
                        JsonFormat.printer().omittingInsignificantWhitespace().print(OtlpTest.example()))
                .map(text -> text.replace('\'', '"').getBytes(UTF_8))
                .toList());
        messages.add(OtlpTest.example().toByteArray());
        return messages;
    }

    @Test
    void oneReaderTakesEveryFormatInTurn() throws Exception {
        MessageReader shared = Read.reader(METRICS);
        for (byte[] message : messages()) {
            Read read = Read.of(message, shared);
            assertThat(read.faults()).isEmpty();
            assertThat(read.readings()).isNotEmpty();
        }
    }

    @Test
    void aNamedFormatRejectsOtherAgentsAndStillReadsReplayedEvents() throws Exception {
        MessageReader reader = Read.reader(METRICS, "--format", "otlp_proto");
        assertThat(messages().stream()
                        .map(message -> Read.of(message, reader).faults().isEmpty()))
                .containsExactly(true, false, false, false, false, false, true, true);
    }

    @Test
    void anEventWithAMachineIsNativeHoweverItStarts() {
        for (String start : List.of(
                "'fields':{},'name':'disk'", "'labels':{'__name__':'up'}", "'@timestamp':null,'metricset':{}")) {
            assertThat(Read.of("{" + start + ",'machine':'a','cpu':1}").readings())
                    .extracting(Reading::metric)
                    .containsExactly("cpu");
        }
    }

    @Test
    void aNativeEventMayNameItsMachineInAnotherFieldAndHoldCounters() {
        assertThat(Read.of("{'node':17,'hits':5,'time':1767571200}", "", "--machine-label=node", "--counters=hits")
                        .lines())
                .containsExactly("17 hits 5.0 COUNT");
    }

    @Test
    void partsAndNamesThatClashSurviveAReplay() {
        Labels labels = Labels.of(Map.of("cpu", "cpu0", "time", "noon", "machine", "x"));
        List<Reading> readings = new ArrayList<>(List.of(new Reading("a", "timestamp", Read.TIME, 1, labels)));
        for (Part.Role role : Part.Role.values()) {
            readings.add(new Reading("a", "cpu", Read.TIME, 0.1, labels, new Part(role, "0", "idle", -5)));
        }
        assertThat(Read.of(new EventWriter().write(readings), Read.reader("")).readings())
                .isEqualTo(readings);
    }

    @Test
    void optionsThatContradictEachOtherAreRefused() {
        assertThatThrownBy(() -> Decoding.of(Set.of(), "--format=avro"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("telegraf, otlp");
        assertThatThrownBy(() -> Decoding.of(Set.of("cpu"), "--counters=hits")).hasMessageContaining("--metrics");
        assertThatThrownBy(() -> Decoding.of(Set.of(), "--counters=a", "--gauges=a"))
                .hasMessageContaining("both");
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("messages")
    void damageEndsInSoundReadingsOrARejectAndLeavesNoTraceInTheReader(byte[] sound) {
        Random random = new Random(1);
        MessageReader reader = Read.reader(METRICS);
        List<Reading> expected = Read.of(sound, reader).readings();
        int rejects = 0;
        for (int round = 0; round < 10_000; round++) {
            byte[] message = sound;
            for (int damages = 1 + random.nextInt(3); damages > 0; damages--) {
                message = damage(message, random);
            }
            Read read = Read.of(message, reader);
            rejects += read.faults().size();
            assertThat(read.readings())
                    .allMatch(it -> Reading.isUsable(it.value())
                            && it.time() >= 0
                            && !it.machine().isBlank());
            assertThat(Read.of(sound, reader).readings()).isEqualTo(expected);
        }
        assertThat(rejects).isGreaterThan(1_000);
    }

    /** Replaces a stretch, which may be empty or the whole rest, with a byte, a token, another stretch or nothing. */
    private static byte[] damage(byte[] message, Random random) {
        int from = random.nextInt(message.length + 1);
        int to = random.nextInt(10) == 0 ? message.length : Math.min(message.length, from + random.nextInt(4));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(message, 0, from);
        switch (random.nextInt(4)) {
            case 0 -> out.write(random.nextInt());
            case 1 -> out.writeBytes(TOKENS.get(random.nextInt(TOKENS.size())).getBytes(UTF_8));
            case 2 -> out.write(message, from / 2, random.nextInt(message.length - from / 2 + 1));
            default -> {}
        }
        out.write(message, to, message.length - to);
        return out.toByteArray();
    }
}
