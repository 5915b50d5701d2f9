package loadcast.replay.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpConnectTimeoutException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import loadcast.replay.prometheus.Answer.Row;
import loadcast.replay.prometheus.Credentials.Authorization;

/**
 * A server's query API, for any number of threads. A server that stays away through the retries gives a
 * {@link FailureException}, and a refusal that waiting would not cure a {@link UsageException}.
 */
final class Api {
    private static final List<Duration> PAUSES =
            List.of(Duration.ofMillis(250), Duration.ofSeconds(1), Duration.ofSeconds(4));

    /** Longer than Prometheus' own two minutes, so that its verdict arrives first. */
    private static final Duration RANGE_PATIENCE = Duration.ofSeconds(150);

    private static final Duration CLOCK_PATIENCE = Duration.ofSeconds(10);
    /** The standard status, and Cloudflare's. */
    private static final Set<Integer> GATEWAY_TIMEOUTS = Set.of(504, 524);

    private static final int LONGEST_QUOTE = 300;
    /** Servers say it in words alone. Prometheus' are the first three. */
    private static final Pattern TOO_LARGE = Pattern.compile(
            "(?i)too many samples|maximum resolution|query timed out|too many points|exceed.{0,60}limit|limit.{0,60}exceed|max-?samples");

    private final Address address;
    private final Supplier<Authorization> credentials;
    private final Http http;
    private final Duration rangePatience;
    private final Warnings warnings = new Warnings();

    /** The server is restarting, overloaded or behind a gateway that cannot find it. */
    private static final class BusyException extends IOException {
        private static final long serialVersionUID = 1;

        BusyException(String cause) {
            super(cause);
        }
    }

    /** The server has answered without some of its stores. */
    private static final class PartialException extends IOException {
        private static final long serialVersionUID = 1;

        PartialException(String cause) {
            super(cause);
        }
    }

    Api(Address address, Supplier<Authorization> credentials, Runnable throwIfStopped) {
        this(address, credentials, throwIfStopped, RANGE_PATIENCE);
    }

    Api(Address address, Supplier<Authorization> credentials, Runnable throwIfStopped, Duration rangePatience) {
        this.rangePatience = rangePatience;
        this.address = address;
        this.credentials = credentials;
        http = new Http(address, throwIfStopped);
    }

    Address address() {
        return address;
    }

    Warnings warnings() {
        return warnings;
    }

    /** The server's clock, in epoch milliseconds. */
    long now() {
        try {
            List<Row> rows = call("query?query=" + encode("vector(time())"), "the query time()", CLOCK_PATIENCE, false);
            if (rows.isEmpty()) {
                throw notPrometheus("did not tell its time");
            }
            return (long) (rows.get(0).values()[0] * 1_000);
        } catch (TooLargeException overloaded) {
            throw unavailable(new BusyException(String.valueOf(overloaded.getMessage())));
        }
    }

    /** Times are whole seconds, in milliseconds, and both ends are included. */
    List<Row> range(Query query, long first, long last, long step) throws TooLargeException {
        // Thanos would otherwise leave out, in silence, what a store that is down holds.
        return call(
                "query_range?query=" + encode(query.promql(step)) + "&start=" + first / 1_000 + "&end=" + last / 1_000
                        + "&step=" + step / 1_000 + "&partial_response=false",
                "the query for '" + query.metric() + "'",
                rangePatience,
                first < last);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    /** @param canShrink whether a timeout calls for fewer points, and not for another try */
    private List<Row> call(String request, String subject, Duration patience, boolean canShrink)
            throws TooLargeException {
        URI uri = URI.create(address + "/api/v1/" + request);
        for (int retries = 0; ; retries++) {
            try {
                if (retries > 0) {
                    http.pause(PAUSES.get(retries - 1));
                }
                Authorization authorization = credentials.get();
                Http.Response response = http.get(uri, authorization, patience);
                if (GATEWAY_TIMEOUTS.contains(response.status())) {
                    throw new HttpTimeoutException("HTTP " + response.status() + ", a gateway's timeout");
                }
                return interpret(response, authorization, subject);
            } catch (IOException away) {
                if (canShrink
                        && away instanceof HttpTimeoutException
                        && !(away instanceof HttpConnectTimeoutException)) {
                    throw new TooLargeException(String.valueOf(away.getMessage()));
                }
                if (retries == PAUSES.size()) {
                    throw unavailable(away);
                }
            }
        }
    }

    private List<Row> interpret(Http.Response response, Authorization authorization, String subject)
            throws BusyException, PartialException, TooLargeException {
        int status = response.status();
        Answer answer = Answer.of(response);
        if (status == 200 && answer != null && answer.isSuccess()) {
            List<String> said = answer.warnings().stream()
                    .map(text -> quote(authorization.hideIn(text)))
                    .toList();
            if (answer.isPartial()) {
                throw new PartialException(said.isEmpty() ? "isPartial" : String.join("; ", said));
            }
            said.forEach(text -> warnings.add("Prometheus warns of " + subject + ": " + text));
            return answer.rows();
        }
        String error = answer == null ? "" : quote(authorization.hideIn(answer.error()));
        if (status != 429 && TOO_LARGE.matcher(error).find()) {
            throw new TooLargeException(error);
        }
        if (status == 429 || status >= 500) {
            throw new BusyException("HTTP " + status + (error.isEmpty() ? "" : ": " + error));
        }
        boolean isDenied = status == 401 || status == 403;
        if (!address.isTrusted(response.uri()) && (isDenied || answer == null)) {
            throw new UsageException(address + " redirects to " + Address.origin(response.uri()) + ", which answered"
                    + " HTTP " + status + " and no data. Credentials are not sent on to another server. If Prometheus"
                    + " is there, give that URL to --prometheus.");
        }
        if (isDenied) {
            throw new UsageException("Prometheus at " + address
                    + (authorization.isEmpty() ? " wants credentials" : " refused the credentials") + " (HTTP " + status
                    + "). " + (authorization.isEmpty() ? Credentials.HOW : "Check them, and that they may query."));
        }
        if (answer == null) {
            throw notPrometheus("answered HTTP " + status + ", and not as Prometheus' API does");
        }
        throw new UsageException(
                "Prometheus at " + address + " refused " + subject + ": " + error + ". Correct it with --query.");
    }

    private static String quote(String text) {
        String line = text.replaceAll("[\\s\\p{Cc}]+", " ").strip();
        return line.length() > LONGEST_QUOTE ? line.substring(0, LONGEST_QUOTE) + "..." : line;
    }

    private UsageException notPrometheus(String symptom) {
        return new UsageException(address + " " + symptom + ". Give --prometheus the server's own URL, with any path"
                + " prefix: what comes before /api/v1.");
    }

    private FailureException unavailable(IOException failure) {
        String cause = quote(Objects.requireNonNullElse(failure.getMessage(), "connection lost"));
        if (failure instanceof PartialException) {
            return new FailureException(
                    "Prometheus at " + address + " gives only a partial answer (" + cause
                            + "). Check that all its stores are up.",
                    failure);
        }
        String fix = "Check --prometheus, and that the server is up.";
        if (failure instanceof ConnectException) {
            cause = isUnresolved(failure) ? "unknown host" : "no connection";
        } else if (failure instanceof SSLException) {
            fix = "Check that it speaks HTTPS. For a private authority, set"
                    + " LOADCAST_OPTS=-Djavax.net.ssl.trustStore=FILE.";
        }
        return new FailureException("Cannot reach Prometheus at " + address + " (" + cause + "). " + fix, failure);
    }

    private static boolean isUnresolved(Throwable failure) {
        return failure instanceof UnresolvedAddressException
                || (failure.getCause() != null && isUnresolved(failure.getCause()));
    }
}
