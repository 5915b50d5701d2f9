package loadcast.connectors.kafka;

import picocli.CommandLine.Option;

/** Where Kafka is, for the commands that do not start their own. */
public final class BrokerOptions {
    @Option(
            names = "--bootstrap-servers",
            required = true,
            paramLabel = "HOST:PORT",
            description = "Kafka brokers, separated by commas.")
    private String bootstrapServers = "";

    public Brokers brokers() {
        return new Brokers(bootstrapServers);
    }
}
