package loadcast.core;

/** The two metrics whose unit is known: percent of a machine's capacity. */
public final class Metrics {
    public static final String CPU = "cpu";
    public static final String MEMORY = "memory";

    private Metrics() {}

    public static boolean isCpuOrMemory(String metric) {
        return metric.equals(CPU) || metric.equals(MEMORY);
    }
}
