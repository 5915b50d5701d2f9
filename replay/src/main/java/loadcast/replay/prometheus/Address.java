package loadcast.replay.prometheus;

import static loadcast.core.UsageException.require;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Pattern;
import loadcast.core.UsageException;

/** The URL under which a server has its {@code /api/v1}. It holds no secret, so messages may show it. */
record Address(URI base) {
    /** What follows the base in a URL copied from the browser or from the API's manual. */
    private static final Pattern PAGE = Pattern.compile("(/(graph|query|api/v1(/query|/query_range)?))/?([?#].*)?$");

    private static final int MAX_PORT = 65_535;

    /** No message repeats what was typed. */
    static Address parse(String typed) {
        String url = PAGE.matcher(typed.strip()).replaceFirst("").replaceFirst("/+$", "");
        require(
                !url.contains("@") && !url.contains("?"),
                "--prometheus takes no user, password or parameter in its URL, where any user of this machine can read"
                        + " it. Give the bare URL. " + Credentials.HOW);
        try {
            URI base = new URI(url.contains("://") ? url : "http://" + url);
            if (isHttp(base) && base.getFragment() == null) {
                return new Address(base);
            }
            require(
                    base.getHost() != null
                            || !String.valueOf(base.getAuthority()).contains("_"),
                    "The host of --prometheus has an underscore, which Java's HTTP client refuses. Give its IP address,"
                            + " or a name without one, such as a network alias.");
        } catch (URISyntaxException malformed) {
            throw notAUrl();
        }
        throw notAUrl();
    }

    private static UsageException notAUrl() {
        return new UsageException("--prometheus is not an HTTP URL. Give one such as http://localhost:9090.");
    }

    static boolean isHttp(URI uri) {
        return (isSecure(uri) || "http".equalsIgnoreCase(uri.getScheme()))
                && uri.getHost() != null
                && uri.getPort() <= MAX_PORT;
    }

    /** Whether the credentials may go there: to this server, or to its host on an upgrade to HTTPS. */
    boolean isTrusted(URI target) {
        boolean isSame = isSecure(target) == isSecure(base) && port(target) == port(base);
        boolean isUpgrade = !isSecure(base) && port(base) == 80 && isSecure(target) && port(target) == 443;
        return base.getHost().equalsIgnoreCase(target.getHost()) && (isSame || isUpgrade);
    }

    /** Without the rest of the URL, in which a redirect may carry a secret. */
    static String origin(URI uri) {
        return uri.getScheme() + "://" + uri.getHost() + ":" + port(uri);
    }

    private static boolean isSecure(URI uri) {
        return "https".equalsIgnoreCase(uri.getScheme());
    }

    private static int port(URI uri) {
        return uri.getPort() >= 0 ? uri.getPort() : isSecure(uri) ? 443 : 80;
    }

    @Override
    public String toString() {
        return base.toString();
    }
}
