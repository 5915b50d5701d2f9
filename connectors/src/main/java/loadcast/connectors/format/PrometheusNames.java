package loadcast.connectors.format;

/** What the name of a Prometheus metric says, where a message does not carry its type. */
final class PrometheusNames {
    /** A regular expression for the endings that Prometheus keeps for counters. */
    static final String COUNTER = ".*_(total|count|sum|bucket)";

    private PrometheusNames() {}
}
