package loadcast.connectors.format;

/** Prometheus' {@code instance} label. History and live messages must name a machine alike, to make one series. */
public final class PrometheusTarget {
    private PrometheusTarget() {}

    /** The instance without its port, if it has one. */
    public static String host(String instance) {
        int colon = instance.lastIndexOf(':');
        // An IPv6 address has a port only after its brackets.
        boolean hasPort = colon > 0
                && colon < instance.length() - 1
                && (instance.indexOf(':') == colon || instance.charAt(colon - 1) == ']');
        for (int i = colon + 1; hasPort && i < instance.length(); i++) {
            hasPort = Character.isDigit(instance.charAt(i));
        }
        return hasPort ? instance.substring(0, colon) : instance;
    }
}
