package loadcast.replay.prometheus;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.core.UsageException.require;

import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import loadcast.core.cli.Secrets;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** A bearer token or a password. Files are read for each request, since Kubernetes rotates its tokens. */
final class Credentials {
    static final String TOKEN = "LOADCAST_PROMETHEUS_TOKEN";
    static final String USER = "LOADCAST_PROMETHEUS_USER";
    static final String PASSWORD = "LOADCAST_PROMETHEUS_PASSWORD";
    static final String HOW =
            "Credentials go in --prometheus-token-file, or in --prometheus-user and --prometheus-password-file.";

    @Option(
            names = "--prometheus-token-file",
            paramLabel = "FILE",
            description = "File that holds a bearer token. Or set " + TOKEN + ".")
    private @Nullable Path tokenFile;

    @Option(
            names = "--prometheus-user",
            paramLabel = "NAME",
            description = "User for basic authentication. Or set " + USER + ".")
    private @Nullable String user;

    @Option(
            names = "--prometheus-password-file",
            paramLabel = "FILE",
            description = "File that holds that user's password. Or set " + PASSWORD + ".")
    private @Nullable Path passwordFile;

    /** One request's header, which is empty if there are no credentials. Not a record, which would print them. */
    static final class Authorization {
        private final String scheme;
        private final String encoded;
        private final String secret;

        private Authorization(String scheme, String encoded, String secret) {
            this.scheme = scheme;
            this.encoded = encoded;
            this.secret = secret;
        }

        boolean isEmpty() {
            return encoded.isEmpty();
        }

        String header() {
            return scheme + " " + encoded;
        }

        /** A gateway's error may quote the request. */
        String hideIn(String text) {
            return isEmpty() ? text : text.replace(encoded, "***").replace(secret, "***");
        }
    }

    /** Options come before the environment. */
    Authorization read(Map<String, String> environment) {
        boolean hasBasicOption = user != null || passwordFile != null;
        require(
                tokenFile == null || !hasBasicOption,
                "--prometheus-token-file and basic authentication exclude each other. Give one.");
        String token = hasBasicOption
                ? ""
                : Secrets.read(tokenFile, "--prometheus-token-file", environment.get(TOKEN))
                        .strip()
                        .replaceFirst("^Bearer +", "");
        if (!token.isEmpty()) {
            require(
                    Secrets.isToken(token),
                    "The token for Prometheus has spaces, line breaks or other than ASCII in it. Give the token alone.");
            return new Authorization("Bearer", token, token);
        }
        String name = user != null ? user : environment.getOrDefault(USER, "");
        String password = Secrets.read(passwordFile, "--prometheus-password-file", environment.get(PASSWORD));
        require(
                name.isEmpty() == password.isEmpty() && !name.contains(":"),
                "Basic authentication takes a user's name in --prometheus-user or " + USER + ", and a password in"
                        + " --prometheus-password-file or " + PASSWORD + ". Give both, apart.");
        String pair = name.isEmpty() ? "" : name + ":" + password;
        return new Authorization("Basic", Base64.getEncoder().encodeToString(pair.getBytes(UTF_8)), password);
    }
}
