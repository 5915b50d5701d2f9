package loadcast.app.serve.web;

import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.compression.Gzip;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.HttpStatus;
import io.javalin.util.JavalinException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.URI;
import java.util.Map;
import java.util.function.Function;
import java.util.zip.Deflater;
import loadcast.app.serve.view.Diagnosis;
import loadcast.app.serve.view.View;
import loadcast.core.FailureException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.http.UriCompliance.Violation;

/** The HTTP server and its routes. */
public final class Web implements AutoCloseable {
    private static final String KEDA = "/keda/";
    /** Room for the longest names with every byte percent-encoded. */
    private static final int HEADER_BYTES = 64 * 1024;
    /** No path leads to a file, so a name in one may hold anything. */
    private static final UriCompliance ANY_NAME = UriCompliance.DEFAULT.with(
            "names",
            Violation.AMBIGUOUS_PATH_SEPARATOR,
            Violation.AMBIGUOUS_PATH_SEGMENT,
            Violation.AMBIGUOUS_PATH_ENCODING,
            Violation.AMBIGUOUS_PATH_PARAMETER,
            Violation.SUSPICIOUS_PATH_CHARACTERS,
            Violation.ILLEGAL_PATH_CHARACTERS);

    private final View view;
    private final Guard guard;
    private final Metrics metrics;
    private final InetAddress address;
    private final boolean open;
    private final Javalin server;

    public Web(View view, WebOptions options, ExportOptions export) {
        this.view = view;
        address = options.address();
        String token = options.token(System.getenv());
        open = token.isEmpty() && !address.isLoopbackAddress();
        guard = new Guard(token, address.isLoopbackAddress(), options.allowedHosts());
        metrics = new Metrics(view, export);
        server = listen(options.port(), options.takesAnyPort());
    }

    private Javalin listen(int port, boolean orAnyOther) {
        Javalin javalin = Javalin.create(config -> {
            config.startup.showJavalinBanner = false;
            config.startup.showOldJavalinVersionWarning = false;
            config.http.compressionStrategy = new CompressionStrategy(null, new Gzip(Deflater.BEST_SPEED));
            config.jetty.modifyHttpConfiguration(http -> {
                http.setUriCompliance(ANY_NAME);
                http.setRequestHeaderSize(HEADER_BYTES);
            });
            config.jetty.modifyServletContextHandler(
                    context -> context.getServletHandler().setDecodeAmbiguousURIs(true));
            route(config.routes);
        });
        try {
            return javalin.start(address.getHostAddress(), port);
        } catch (JavalinException refused) {
            if (orAnyOther) {
                return listen(0, false);
            }
            Throwable cause = ExceptionUtils.getRootCause(refused);
            throw new FailureException(
                    "Cannot listen on " + host() + ":" + port + " (" + cause.getMessage()
                            + "). Choose another --port or --bind.",
                    refused);
        }
    }

    private void route(RoutesConfig routes) {
        Scaler scaler = new Scaler(view);
        routes.before(guard::admit);
        routes.exception(Refusal.class, (refusal, request) -> {
            Json.send(request.status(refusal.status()), refusal.diagnosis());
        });
        get(routes, "/healthz", request -> Json.send(request, Map.of("status", "ok")));
        get(routes, "/readyz", this::sendReadiness);
        get(routes, "/metrics", this::sendMetrics);
        get(routes, KEDA + "*", data(request -> scaler.answer(request.path().substring(KEDA.length()))));
        get(routes, "/api/status", data(request -> StatusPage.of(view)));
        get(routes, "/api/fleet", data(request -> FleetPage.of(view, FleetQuery.of(request))));
        get(
                routes,
                "/api/machine",
                data(request ->
                        MachinePage.of(view, FleetQuery.text(request, "name"), FleetQuery.text(request, "metric"))));
        get(routes, "/api/pipeline", data(request -> PipelinePage.of(view)));
        get(routes, "/", request -> Assets.send(request, "index.html"));
        get(routes, "/assets/{name}", request -> Assets.send(request, request.pathParam("name")));
    }

    /** Left to itself, Javalin answers every HEAD with 200, and some health checks ask that way. */
    private static void get(RoutesConfig routes, String path, Handler handler) {
        routes.get(path, handler);
        routes.head(path, handler);
    }

    private Handler data(Function<Context, Object> answer) {
        return request -> {
            guard.requireToken(request);
            Json.send(request, answer.apply(request));
        };
    }

    private void sendReadiness(Context request) {
        if (!view.feed().ready()) {
            throw new Refusal(HttpStatus.SERVICE_UNAVAILABLE, Diagnosis.STARTING);
        }
        Json.send(request, Map.of("status", "ready"));
    }

    private void sendMetrics(Context request) throws IOException {
        guard.requireToken(request);
        request.contentType(Exposition.CONTENT_TYPE);
        metrics.write(request.outputStream());
    }

    private String host() {
        String host = address.getHostAddress();
        return host.contains(":") ? "[" + host + "]" : host;
    }

    public URI uri() {
        return URI.create("http://" + host() + ":" + server.port() + "/");
    }

    /** Whether other machines can read all without a token. */
    public boolean isOpenToAll() {
        return open;
    }

    @Override
    public void close() {
        server.stop();
    }
}
