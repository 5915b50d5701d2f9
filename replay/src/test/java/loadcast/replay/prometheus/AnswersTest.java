package loadcast.replay.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import loadcast.replay.trace.ReadProgress;
import loadcast.replay.trace.Selection;
import loadcast.replay.trace.Trace;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Odd, partial and slow answers, from a small server. Times are in seconds, at a step of one. */
@Timeout(120)
class AnswersTest {
    private static final long NOW = 1_767_571_200;
    private static final int POINTS = 200;
    private static final String SILENCE = "";
    private static final String GATEWAY_TIMEOUT = "Gateway Timeout";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final List<Long> pageLengths = new CopyOnWriteArrayList<>();
    private Duration patience = Duration.ofMinutes(1);

    private interface Script {
        String answer(long first, long last);
    }

    AnswersTest() throws IOException {}

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private Prometheus serve(Script script) {
        server.createContext("/", exchange -> {
            String request = exchange.getRequestURI().getQuery();
            if (!request.contains("&end=")) {
                send(exchange, success("", "{'metric':{},'value':[" + NOW + ",'" + NOW + "']}"));
                return;
            }
            long first = Long.parseLong(request.replaceAll(".*&start=(\\d+).*", "$1"));
            long last = Long.parseLong(request.replaceAll(".*&end=(\\d+).*", "$1"));
            pageLengths.add(last - first + 1);
            send(exchange, script.answer(first, last));
        });
        server.start();
        return client();
    }

    private Prometheus client(String... machineLabels) {
        Address address = Address.parse("127.0.0.1:" + server.getAddress().getPort());
        return new Prometheus(
                new Api(address, () -> new Credentials().read(Map.of()), () -> {}, patience),
                List.of(new Query("x", "x", false)),
                List.of(machineLabels),
                Selection.ALL,
                new Prometheus.Timing(Duration.ofSeconds(1), Duration.ofSeconds(POINTS), Duration.ZERO));
    }

    private static void send(HttpExchange exchange, String body) throws IOException {
        if (!body.equals(SILENCE)) {
            try (exchange) {
                exchange.sendResponseHeaders(body.equals(GATEWAY_TIMEOUT) ? 504 : 200, 0);
                exchange.getResponseBody().write(body.replace('\'', '"').getBytes(UTF_8));
            }
        }
    }

    private static String success(String fields, String... rows) {
        return "{'status':'success'," + fields + "'data':{'result':[" + String.join(",", rows) + "]}}";
    }

    private static String row(String labels, long first, long last) {
        return LongStream.rangeClosed(first, last)
                .mapToObj(time -> "[" + time + ",'1']")
                .collect(Collectors.joining(",", "{'metric':{" + labels + "},'values':[", "]}"));
    }

    private static void assertWhole(Prometheus prometheus) {
        try (Trace trace = prometheus.history(ReadProgress.NONE)) {
            assertThat(trace.readings()).isEqualTo(POINTS);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"'job':'j'", "'job':'j','dc':'eu'", ""})
    void aSeriesWithoutTheMachineLabelIsSkippedAndCounted(String labels) {
        Prometheus prometheus = serve((first, last) ->
                success("", row(labels, first, last), row("'instance':'a:9100','job':'j'", first, last)));
        try (Trace trace = prometheus.history(ReadProgress.NONE)) {
            assertThat(trace.machines()).containsExactly("a");
            assertThat(trace.skipped().count()).isEqualTo(POINTS);
            assertThat(trace.skipped().examples().get(0).cause()).contains("no label instance");
        }
        assertThatThrownBy(client("pod")::checkedStart)
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("no label pod");
    }

    @Test
    void aSeriesWithNoLabelIsNotTheFleetEvenOnPagesWhereItIsAlone() {
        Prometheus prometheus = serve((first, last) ->
                success("", row("", first, last), row("'pod':'a'", first, Math.min(last, NOW - 50))));
        try (Trace trace = prometheus.history(ReadProgress.NONE)) {
            assertThat(trace.machines()).containsExactly("a");
            assertThat(trace.skipped().count()).isEqualTo(POINTS);
        }
        for (Prometheus resumed : List.of(client(), client("pod"))) {
            assertThat(resumed.page(1_000 * (NOW - 1), 1_000 * NOW).trace()).isEmpty();
            assertThat(resumed.unnamedPoints()).isEqualTo(2);
            assertThat(resumed.takeWarnings()).singleElement().asString().contains("no label pod");
        }
    }

    @Test
    void aSoleSeriesWithNoLabelIsTheFleet() {
        Prometheus prometheus = serve((first, last) -> success("", row("", first, last)));
        assertThat(prometheus.checkedStart()).isEqualTo(1_000 * (NOW - POINTS + 1));
        try (Trace trace = client().page(1_000 * NOW, 1_000 * NOW).trace().orElseThrow()) {
            assertThat(trace.machines()).containsExactly("all");
        }
    }

    @Test
    void aWarningIsShownOnce() {
        Prometheus prometheus = serve((first, last) -> success("'warnings':['odd\\nbuckets'],", row("", first, last)));
        try (Trace trace = prometheus.history(ReadProgress.NONE)) {
            assertThat(trace.skipped().describe())
                    .containsExactly("Prometheus warns of the query for 'x': odd buckets");
        }
        assertThat(pageLengths).hasSizeGreaterThan(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"'isPartial':true,", "'warnings':['remote_read: no answer'],"})
    void aPartialAnswerIsAskedForAgain(String mark) {
        AtomicInteger calls = new AtomicInteger();
        assertWhole(serve((first, last) ->
                calls.getAndIncrement() == 0 ? success(mark) : success("'isPartial':false,", row("", first, last))));
    }

    @Test
    void anAnswerThatStaysPartialGivesNoPage() {
        Prometheus prometheus = serve((first, last) -> success("'isPartial':true,", row("", first, last)));
        assertThatThrownBy(() -> prometheus.page(1_000 * NOW, 1_000 * NOW))
                .isInstanceOf(FailureException.class)
                .hasMessageContaining("partial answer");
    }

    @ParameterizedTest
    @ValueSource(strings = {GATEWAY_TIMEOUT, SILENCE})
    void aTimeoutShrinksThePage(String timeout) {
        patience = Duration.ofSeconds(2);
        assertWhole(serve((first, last) -> last - first >= 50 ? timeout : success("", row("", first, last))));
    }

    @Test
    void aPassingTimeoutIsRetriedAtOnePointAndPagesGrowAgain() {
        AtomicInteger calls = new AtomicInteger();
        assertWhole(serve(
                (first, last) -> calls.getAndIncrement() < 4 ? GATEWAY_TIMEOUT : success("", row("", first, last))));
        assertThat(pageLengths).startsWith(12L, 6L, 3L, 1L, 1L).contains(8L);
    }

    @Test
    void anUnderscoreInTheHostIsNamedAsTheCause() {
        assertThatThrownBy(() -> Address.parse("http://my_prometheus:9090")).hasMessageContaining("underscore");
        assertThat(Address.parse("http://prometheus/my_prefix")).hasToString("http://prometheus/my_prefix");
    }
}
