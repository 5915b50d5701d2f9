package loadcast.app.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import loadcast.app.Cli;
import loadcast.app.serve.view.FeedState;
import loadcast.app.serve.view.FleetClock;
import loadcast.app.serve.view.View;
import loadcast.app.serve.view.ViewOptions;
import loadcast.app.serve.web.ExportOptions;
import loadcast.app.serve.web.WebOptions;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.OutputTopicOptions;
import org.awaitility.core.ConditionFactory;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** A server on a free port, whose clock a test moves. It follows a broker, or else the test hands it records. */
final class TestServer implements AutoCloseable {
    static final long STEP = 300_000;
    /** The start of a day, and so of a slot of any step. */
    static final long NOW = 1_767_571_200_000L;

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    final AtomicLong clock = new AtomicLong(NOW);
    final List<String> said = new CopyOnWriteArrayList<>();
    final View view;

    private final Server server;

    private TestServer(Object... arguments) {
        WebOptions web = new WebOptions();
        ViewOptions options = new ViewOptions();
        ExportOptions export = new ExportOptions();
        OutputTopicOptions topics = new OutputTopicOptions();
        new CommandLine(CommandSpec.create())
                .addMixin("web", web)
                .addMixin("view", options)
                .addMixin("export", export)
                .addMixin("topics", topics)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .parseArgs(Cli.words("--port=0", arguments));
        view = new View(
                topics.topics(List.of(), null), options, new FleetClock(FleetClock.Source.REPLAY, clock::get, 1));
        server = new Server(view, web, export, said::add);
    }

    static TestServer ready(Object... arguments) {
        TestServer server = new TestServer(arguments);
        server.view.report(new FeedState(true, null, 0, List.of(), 0));
        return server;
    }

    static TestServer following(Brokers brokers, Object... arguments) {
        TestServer server = new TestServer(arguments);
        server.server.follow(brokers);
        return server;
    }

    static ConditionFactory patiently() {
        return await().atMost(Duration.ofMinutes(2)).pollInSameThread().pollInterval(Duration.ofMillis(50));
    }

    static String encode(String name) {
        return URLEncoder.encode(name, UTF_8).replace("+", "%20");
    }

    void add(Written... forecasts) {
        for (Written forecast : forecasts) {
            view.add(view.topics().forecasts(), forecast.forecast(), System.currentTimeMillis());
        }
    }

    void addScore(Written series, double skill) {
        view.add(view.topics().scores(), series.score(skill), System.currentTimeMillis());
    }

    void addReject(String machine, String payload) {
        view.add(view.topics().rejects(), Written.reject(machine, payload), System.currentTimeMillis());
    }

    URI uri(String path) {
        return URI.create(server.uri() + path.substring(1));
    }

    HttpResponse<String> get(String path, String... headers) {
        return get(uri(path), headers);
    }

    static HttpResponse<String> get(URI uri, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(uri);
        try {
            return HTTP.send(
                    (headers.length > 0 ? request.headers(headers) : request).build(), BodyHandlers.ofString());
        } catch (IOException | InterruptedException failure) {
            throw new IllegalStateException(failure);
        }
    }

    int status(String path) {
        return get(path).statusCode();
    }

    JsonNode json(String path, int status) {
        return json(uri(path), status);
    }

    static JsonNode json(URI uri, int status) {
        HttpResponse<String> response = get(uri);
        assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
        try {
            return new ObjectMapper().readTree(response.body());
        } catch (IOException notJson) {
            throw new UncheckedIOException(notJson);
        }
    }

    /** The scaler's answer for {@code MACHINE/METRIC[/LEAD]}. */
    double value(String selector) {
        return json("/keda/" + selector, 200).required("value").doubleValue();
    }

    /** Why the scaler has none. */
    String reason(String selector) {
        JsonNode refusal = json("/keda/" + selector, 503);
        assertThat(refusal.has("value")).isFalse();
        return refusal.required("reason").textValue();
    }

    List<String> samples() {
        return get("/metrics")
                .body()
                .lines()
                .filter(line -> !line.startsWith("#"))
                .toList();
    }

    @Override
    public void close() {
        server.requireFeed();
        server.close();
    }
}
