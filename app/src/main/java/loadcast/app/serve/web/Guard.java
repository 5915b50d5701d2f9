package loadcast.app.serve.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.security.MessageDigest;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;

/** What every request must show, and the headers of every answer. */
final class Guard {
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'";
    private static final Pattern LOOPBACK =
            Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[(::1|0:0:0:0:0:0:0:1)]", Pattern.CASE_INSENSITIVE);
    private static final String SCHEME = "Bearer ";

    private final byte[] token;
    private final boolean checksHost;
    private final List<String> allowedHosts;

    Guard(String token, boolean onLoopback, List<String> allowedHosts) {
        this.token = token.getBytes(UTF_8);
        checksHost = onLoopback || !allowedHosts.isEmpty();
        this.allowedHosts = allowedHosts;
    }

    void admit(Context request) {
        request.header("Content-Security-Policy", POLICY)
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "no-referrer")
                .header("Cache-Control", "no-store");
        if (!answersTo(request.req().getServerName())) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "foreign-host",
                    "This server answers to localhost. Use that, or add the name to --allowed-hosts.");
        }
    }

    /** A web page can reach loopback, or a container's port on it, through a name of its own that it points there. */
    boolean answersTo(String host) {
        return !checksHost
                || LOOPBACK.matcher(host).matches()
                || allowedHosts.stream().map(String::strip).anyMatch(host::equalsIgnoreCase);
    }

    void requireToken(Context request) {
        if (token.length == 0) {
            return;
        }
        String header = Objects.requireNonNullElse(request.header("Authorization"), "");
        boolean isBearer = header.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
        byte[] given = isBearer ? header.substring(SCHEME.length()).strip().getBytes(UTF_8) : new byte[0];
        // Its time depends on the length of its first argument alone.
        if (!MessageDigest.isEqual(given, token)) {
            request.header("WWW-Authenticate", "Bearer");
            throw new Refusal(
                    HttpStatus.UNAUTHORIZED,
                    "unauthorized",
                    "Send the server's token as 'Authorization: Bearer TOKEN'.");
        }
    }
}
