package loadcast.connectors.kafka;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.util.Locale;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.common.utils.Utils;

/** Finds out why Kafka has not answered. To its clients, a port that speaks another protocol is merely silent. */
final class Silence {
    private static final int PROBE_MILLIS = 3_000;

    private enum Port {
        CLOSED,
        /** In a protocol that is not known. */
        OPEN,
        PLAIN,
        TLS
    }

    private Silence() {}

    /** @param isMistake whether waiting cannot help */
    record Cause(String words, boolean isMistake) {}

    static Cause explain(Brokers brokers) {
        String protocol = brokers.given()
                .getOrDefault(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "PLAINTEXT")
                .toUpperCase(Locale.ROOT);
        Port port = probe(brokers, true);
        String silent = "No Kafka broker answered at " + brokers + " within "
                + brokers.patience().toSeconds() + " s";
        if (port == Port.CLOSED) {
            return new Cause(silent + ". Check --bootstrap-servers, or start one with 'loadcast broker'.", false);
        }
        if (port == Port.TLS && !protocol.endsWith("SSL")) {
            return new Cause(
                    "Kafka at " + brokers + " speaks TLS, and security.protocol is " + protocol
                            + ". Set it to SASL_SSL or SSL in --kafka-config.",
                    true);
        }
        if (port == Port.PLAIN && protocol.endsWith("SSL")) {
            // A load balancer hangs up in the same way while no broker is behind it.
            return new Cause(
                    "Kafka at " + brokers + " does not answer in TLS, and security.protocol is " + protocol
                            + ". Check that the broker is up, the port, and that property in --kafka-config.",
                    false);
        }
        return new Cause(
                silent + ", though the port is open. "
                        + (protocol.startsWith("SASL")
                                ? "Check that sasl.mechanism suits the module in sasl.jaas.config, and"
                                : "If it needs a SASL login, give that in --kafka-config. Or check")
                        + " that the broker's advertised.listeners can be reached from here.",
                false);
    }

    static boolean isClosed(Brokers brokers) {
        return probe(brokers, false) == Port.CLOSED;
    }

    /** Of the first server whose port is open. */
    private static Port probe(Brokers brokers, boolean shakesHands) {
        for (String server : brokers.bootstrapServers().split(",", -1)) {
            String host = Utils.getHost(server.strip());
            Integer port = Utils.getPort(server.strip());
            if (host != null && port != null) {
                try (Socket socket = new Socket()) {
                    socket.connect(new InetSocketAddress(host, port), PROBE_MILLIS);
                    return shakesHands ? shakeHands(socket, host) : Port.OPEN;
                } catch (IOException closed) {
                    // The next may be open.
                }
            }
        }
        return Port.CLOSED;
    }

    /** Sends nothing but the start of a handshake. */
    private static Port shakeHands(Socket socket, String host) {
        SSLSocketFactory factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
        try (SSLSocket tls = (SSLSocket) factory.createSocket(socket, host, socket.getPort(), false)) {
            tls.setSoTimeout(PROBE_MILLIS);
            tls.startHandshake();
            return Port.TLS;
        } catch (SocketTimeoutException slow) {
            return Port.OPEN;
        } catch (IOException failed) {
            // A certificate that is not trusted, or an alert, is TLS too. A port that hangs up is not.
            boolean answered = failed instanceof SSLHandshakeException
                    && !(failed.getCause() instanceof IOException)
                    && !String.valueOf(failed.getMessage()).contains("terminated");
            return answered ? Port.TLS : Port.PLAIN;
        }
    }
}
