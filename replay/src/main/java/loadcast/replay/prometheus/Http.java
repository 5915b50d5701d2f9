package loadcast.replay.prometheus;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.zip.GZIPInputStream;
import loadcast.replay.prometheus.Credentials.Authorization;
import org.jspecify.annotations.Nullable;

/** GET with a limit on the time and size of the whole answer. It follows redirects itself, to guard the credentials. */
final class Http {
    private static final int MAX_BYTES = 64 << 20;
    private static final int MAX_REDIRECTS = 5;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final long LOOK_UP_MILLIS = 100;

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(ProxySelector.getDefault())
            .connectTimeout(Duration.ofSeconds(10))
            .build();
    private final Address address;
    private final Runnable throwIfStopped;

    /** @param uri where it came from, after any redirects */
    record Response(URI uri, int status, byte[] bytes, boolean isGzipped) {
        InputStream body() throws IOException {
            InputStream raw = new ByteArrayInputStream(bytes);
            return isGzipped ? new GZIPInputStream(raw, 1 << 16) : raw;
        }
    }

    Http(Address address, Runnable throwIfStopped) {
        this.address = address;
        this.throwIfStopped = throwIfStopped;
    }

    Response get(URI first, Authorization authorization, Duration patience) throws IOException, TooLargeException {
        URI uri = first;
        for (int redirects = 0; ; redirects++) {
            HttpRequest.Builder request = HttpRequest.newBuilder(uri).header("Accept-Encoding", "gzip");
            if (!authorization.isEmpty() && address.isTrusted(uri)) {
                request.header("Authorization", authorization.header());
            }
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            HttpResponse<Void> response = exchange(request.build(), body, patience);
            URI next = redirects < MAX_REDIRECTS ? redirectOf(response) : null;
            if (next == null) {
                boolean isGzipped =
                        response.headers().allValues("Content-Encoding").contains("gzip");
                return new Response(uri, response.statusCode(), body.toByteArray(), isGzipped);
            }
            uri = next;
        }
    }

    private static @Nullable URI redirectOf(HttpResponse<Void> response) {
        try {
            return response.headers()
                    .firstValue("Location")
                    .filter(location -> REDIRECTS.contains(response.statusCode()))
                    .map(response.uri()::resolve)
                    .filter(Address::isHttp)
                    .orElse(null);
        } catch (IllegalArgumentException malformed) {
            return null;
        }
    }

    /** A request's own timeout would end with the headers, and leave a stalled body hanging. */
    private HttpResponse<Void> exchange(HttpRequest request, ByteArrayOutputStream body, Duration patience)
            throws IOException, TooLargeException {
        CompletableFuture<HttpResponse<Void>> answer = client.sendAsync(
                request,
                BodyHandlers.ofByteArrayConsumer(
                        piece -> piece.filter(bytes -> body.size() <= MAX_BYTES).ifPresent(body::writeBytes)));
        try {
            for (long started = System.nanoTime(); System.nanoTime() - started < patience.toNanos(); ) {
                HttpResponse<Void> response = await(answer);
                if (body.size() > MAX_BYTES) {
                    throw new TooLargeException("the answer has over " + (MAX_BYTES >> 20) + " MB");
                }
                if (response != null) {
                    return response;
                }
            }
            throw new HttpTimeoutException("no answer within " + patience.toSeconds() + " s");
        } finally {
            answer.cancel(true);
        }
    }

    void pause(Duration length) throws IOException {
        CompletableFuture<Duration> over =
                new CompletableFuture<Duration>().completeOnTimeout(length, length.toMillis(), TimeUnit.MILLISECONDS);
        while (!over.isDone()) {
            await(over);
        }
    }

    /** Waits a moment, and gives null if that was not enough. */
    private <T> @Nullable T await(CompletableFuture<T> result) throws IOException {
        throwIfStopped.run();
        try {
            return result.get(LOOK_UP_MILLIS, TimeUnit.MILLISECONDS);
        } catch (TimeoutException notYet) {
            return null;
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof IOException cause ? cause : new IOException(failed.getCause());
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }
}
