package loadcast.app.serve.web;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import loadcast.core.UsageException;
import loadcast.core.cli.Secrets;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the server listens, and whom it answers. */
public final class WebOptions {
    private static final String TOKEN = "LOADCAST_TOKEN";
    private static final int USUAL_PORT = 8080;
    private static final int HIGHEST_PORT = 65_535;

    @Option(
            names = "--port",
            paramLabel = "N",
            description = "Port of the dashboard and the endpoints, or 0 for any. Default: " + USUAL_PORT + ".")
    private @Nullable Integer port;

    @Option(
            names = "--bind",
            paramLabel = "ADDRESS",
            description = "Address to listen on; 0.0.0.0 for all. Default: ${DEFAULT-VALUE}.")
    private String bind = "127.0.0.1";

    @Option(
            names = "--token-file",
            paramLabel = "FILE",
            description =
                    "File that holds a bearer token, which every request for data then needs. Or set " + TOKEN + ".")
    private @Nullable Path tokenFile;

    @Option(
            names = "--allowed-hosts",
            split = ",",
            paramLabel = "NAME",
            description = "Host names to answer to, besides localhost. Default: none on loopback, and any elsewhere.")
    private List<String> allowedHosts = List.of();

    private boolean anyPort;

    int port() {
        if (port != null && (port < 0 || port > HIGHEST_PORT)) {
            throw new UsageException("--port must be from 0 to " + HIGHEST_PORT + ".");
        }
        return port == null ? USUAL_PORT : port;
    }

    /** Takes a free port if the usual one is in use, unless the user has chosen one. */
    public void suggestAnyPort() {
        anyPort = port == null;
    }

    boolean takesAnyPort() {
        return anyPort;
    }

    InetAddress address() {
        try {
            return InetAddress.getAllByName(bind.strip())[0];
        } catch (UnknownHostException unknown) {
            throw new UsageException(
                    "Cannot use --bind '" + bind + "'. Give an address of this machine, or 0.0.0.0.", unknown);
        }
    }

    List<String> allowedHosts() {
        return allowedHosts;
    }

    /** Empty if there is none. The file comes before the environment. */
    String token(Map<String, String> environment) {
        String token =
                Secrets.read(tokenFile, "--token-file", environment.get(TOKEN)).strip();
        if (!Secrets.isToken(token)) {
            throw new UsageException("The token has spaces, line breaks or other than ASCII in it. Give it alone.");
        }
        return token;
    }
}
