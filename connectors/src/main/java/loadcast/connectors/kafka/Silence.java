package loadcast.connectors.kafka;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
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
        PLAIN,
        TLS
    }

    private Silence() {}

    static String explain(Brokers brokers) {
        String protocol = brokers.given()
                .getOrDefault(CommonClientConfigs.SECURITY_PROTOCOL_CONFIG, "PLAINTEXT")
                .toUpperCase(Locale.ROOT);
        String first = brokers.bootstrapServers().split(",", -1)[0].strip();
        Port port = probe(first);
        String silent = "No Kafka broker answered at " + brokers + " within "
                + brokers.patience().toSeconds() + " s";
        if (port == Port.CLOSED) {
            return silent + ". Check --bootstrap-servers, or start one with 'loadcast broker'.";
        }
        if (port == Port.TLS && !protocol.endsWith("SSL")) {
            return first + " speaks TLS, and security.protocol is " + protocol
                    + ". Set it to SASL_SSL or SSL in --kafka-config.";
        }
        if (port == Port.PLAIN && protocol.endsWith("SSL")) {
            return first + " does not answer in TLS, and security.protocol is " + protocol
                    + ". Check the port, and that property in --kafka-config.";
        }
        return silent + ", though the port is open. "
                + (protocol.startsWith("SASL") ? "" : "If it needs a SASL login, give that in --kafka-config. ")
                + "Check that the broker's advertised.listeners can be reached from here.";
    }

    /** Sends nothing but the start of a handshake. */
    private static Port probe(String address) {
        String host = Utils.getHost(address);
        Integer port = Utils.getPort(address);
        if (host == null || port == null) {
            return Port.CLOSED;
        }
        try (Socket socket = new Socket()) {
            socket.connect(new InetSocketAddress(host, port), PROBE_MILLIS);
            socket.setSoTimeout(PROBE_MILLIS);
            SSLSocketFactory factory = (SSLSocketFactory) SSLSocketFactory.getDefault();
            try (SSLSocket tls = (SSLSocket) factory.createSocket(socket, host, port, false)) {
                tls.startHandshake();
                return Port.TLS;
            } catch (IOException failed) {
                // A certificate that is not trusted, or an alert, is TLS too. A port that hangs up is not.
                boolean answered = failed instanceof SSLHandshakeException
                        && !(failed.getCause() instanceof IOException)
                        && !String.valueOf(failed.getMessage()).contains("terminated");
                return answered ? Port.TLS : Port.PLAIN;
            }
        } catch (IOException closed) {
            return Port.CLOSED;
        }
    }
}
