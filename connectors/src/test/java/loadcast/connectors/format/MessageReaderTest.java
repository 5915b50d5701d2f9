package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import loadcast.core.Labels;
import loadcast.core.Reading;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageReaderTest {
    private static final long TEN = Instant.parse("2026-01-05T10:00:00Z").toEpochMilli();
    private static final long RECORD_TIME = TEN - 1_000;
    private static final String EVENT =
            "{'machine':'web-1','time':'2026-01-05T10:00:00Z','cpu':41.5,'memory':63,'service':'checkout'}";

    private record Result(List<Reading> readings, List<Reason> reasons) implements MessageReader.Listener {
        @Override
        public void reading(Reading reading) {
            readings.add(reading);
        }

        @Override
        public void rejected(BadMessageException cause, String machine) {
            reasons.add(cause.reason());
        }
    }

    private static Result read(String json, String... metrics) {
        return read(json == null ? null : json.replace('\'', '"').getBytes(UTF_8), metrics);
    }

    private static Result read(byte[] message, String... metrics) {
        Result result = new Result(new ArrayList<>(), new ArrayList<>());
        new MessageReader(Decoding.of(Set.of(metrics))).read(message, RECORD_TIME, TEN, result);
        return result;
    }

    @Test
    void numbersAreMetricsAndOtherTextIsLabels() {
        Labels labels = Labels.of(Map.of("service", "checkout"));
        assertThat(read(EVENT).readings())
                .containsExactly(
                        new Reading("web-1", "cpu", TEN, 41.5, labels),
                        new Reading("web-1", "memory", TEN, 63, labels));
    }

    @Test
    void metricsThatAreNotWantedAreNeitherReadNorRejected() {
        assertThat(read(EVENT, "memory").readings()).extracting(Reading::metric).containsExactly("memory");
        assertThat(read("{'machine':'m','gpu':NaN}", "cpu")).isEqualTo(new Result(List.of(), List.of()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'2026-01-05T11:00:00+01:00'",
                "'2026-01-05T05:00:00.000-0500'",
                "'2026-01-05 10:00:00'",
                "'2026-01-05t10:00z'",
                "1767607200",
                "1767607200.0",
                "1.7676072e9",
                "'1767607200'",
                "1767607200000",
                "1767607200000000",
                "1767607200000000000",
                "'1767607200000000000'"
            })
    void everySpellingOfATimeIsTheSameTime(String time) {
        assertThat(read("{'machine':'m','cpu':1,'time':" + time + "}").readings())
                .extracting(Reading::time)
                .containsExactly(TEN);
    }

    @Property(seed = "1", tries = 500)
    void aTimeInUtcReadsAsJavaReadsIt(@ForAll @LongRange(max = 1_767_607_199L) long seconds, @ForAll long seed) {
        Random random = new Random(seed);
        String fraction = String.format(".%09d", random.nextInt(1_000_000_000)).substring(0, 2 + random.nextInt(9));
        String time = Instant.ofEpochSecond(seconds).toString().replace("Z", fraction + "Z");
        assertThat(read("{'machine':'m','cpu':1,'time':'" + time + "'}").readings())
                .extracting(Reading::time)
                .containsExactly(Instant.parse(time).toEpochMilli());
    }

    @Test
    void withoutATimeTheRecordsTimeStandsIn() {
        assertThat(read("{'machine':17,'cpu':'1.5','memory':null,'up':true,'tags':{'a':[1]}}")
                        .readings())
                .containsExactly(new Reading("17", "cpu", RECORD_TIME, 1.5, Labels.NONE));
    }

    @Test
    void oneBadValueDoesNotCostTheOthers() {
        Result result = read("{'machine':'m','gpu':NaN,'cpu':1}");
        assertThat(result.readings()).extracting(Reading::metric).containsExactly("cpu");
        assertThat(result.reasons()).containsExactly(Reason.BAD_VALUE);
    }

    static Stream<Arguments> badMessages() {
        return Stream.of(
                arguments(null, Reason.EMPTY),
                arguments("", Reason.EMPTY),
                arguments(" ", Reason.MALFORMED),
                arguments("[1]", Reason.MALFORMED),
                arguments("{'machine':'m','cpu':1", Reason.MALFORMED),
                arguments("{'machine':'m','cpu':1} x", Reason.MALFORMED),
                arguments("{'machine':'m','cpu':1,'a':'" + "x".repeat(300_000) + "'}", Reason.TOO_LARGE),
                arguments("{'machine':'m','cpu':1,'a':'" + "x".repeat(20_000) + "'}", Reason.TOO_LARGE),
                arguments("{'machine':'m','cpu':1,'a':" + "[".repeat(100_000), Reason.TOO_DEEP),
                arguments("{'cpu':1}", Reason.NO_MACHINE),
                arguments("{'machine':'m'}", Reason.NO_METRIC),
                arguments("{'machine':' ','cpu':1}", Reason.BAD_NAME),
                arguments("{'machine':'\\ud800','cpu':1}", Reason.BAD_NAME),
                arguments("{'machine':'" + "m".repeat(513) + "','cpu':1}", Reason.BAD_NAME),
                arguments("{'machine':'m','cpu':1,'time':'yesterday'}", Reason.BAD_TIME),
                arguments("{'machine':'m','cpu':1,'time':'2026-02-30T00:00:00Z'}", Reason.BAD_TIME),
                arguments("{'machine':'m','cpu':1,'time':NaN}", Reason.BAD_TIME),
                arguments("{'machine':'m','cpu':1,'time':-5}", Reason.BAD_TIME),
                arguments("{'machine':'m','cpu':1,'time':{}}", Reason.BAD_TIME),
                arguments("{'machine':'m','cpu':1,'time':'2026-01-05T10:10:01Z'}", Reason.FUTURE_TIME),
                arguments("{'machine':'m','cpu':1,'time':" + "9".repeat(40) + "}", Reason.FUTURE_TIME),
                arguments("{'machine':'m','cpu':NaN}", Reason.BAD_VALUE),
                arguments("{'machine':'m','cpu':'NaN'}", Reason.BAD_VALUE),
                arguments("{'machine':'m','cpu':'high'}", Reason.BAD_VALUE),
                arguments("{'machine':'m','cpu':-Infinity}", Reason.BAD_VALUE),
                arguments("{'machine':'m','cpu':1e999}", Reason.BAD_VALUE),
                arguments("{'machine':'m','cpu':" + "9".repeat(200_000) + "}", Reason.BAD_VALUE));
    }

    @ParameterizedTest(name = "{index}: {1}")
    @MethodSource("badMessages")
    void aBadMessageIsRejectedWithItsReason(String message, Reason reason) {
        assertThat(read(message)).isEqualTo(new Result(List.of(), List.of(reason)));
    }

    @Property(seed = "1", tries = 3_000)
    void aDamagedMessageEndsInSoundReadingsOrAReject(@ForAll long seed) {
        Random random = new Random(seed);
        byte[] message = EVENT.replace('\'', '"').getBytes(UTF_8);
        for (int damage = random.nextInt(4); damage >= 0; damage--) {
            message[random.nextInt(message.length)] =
                    random.nextBoolean() ? (byte) random.nextInt() : message[random.nextInt(message.length)];
        }
        Result result = read(message);
        assertThat(result.readings().size() + result.reasons().size()).isPositive();
        assertThat(result.readings()).allMatch(reading -> Reading.isUsable(reading.value()));
    }

    @Property(seed = "1", tries = 300)
    void aWrittenEventReadsBackTheSame(
            @ForAll @LongRange(max = 1_767_607_200_000L) long time,
            @ForAll @DoubleRange(min = -1e20, max = 1e20) double value) {
        List<Reading> readings = List.of(new Reading("a\"\n😀", "cpu", time, value / 3, Labels.of(Map.of("k", "\\"))));
        assertThat(read(new EventWriter().write(readings)).readings()).isEqualTo(readings);
    }

    @Test
    void anEventsTimeIsTheBestOfItsTimeFields() {
        for (String time : new String[] {
            "'ts':1767571200",
            "'@timestamp':'2026-01-05T00:00:00Z'",
            "'@timestamp':'soon','time':1767571200",
            "'time':1767571200,'ts':5,'@timestamp':{}"
        }) {
            assertThat(Read.of("{" + time + ",'machine':'a','cpu':1}").lines()).containsExactly("a cpu 1.0");
        }
        assertThat(Read.of("{'machine':'a','cpu':1,'ts':'soon'}").lines()).containsExactly("bad-time");
    }
}
