package loadcast.connectors.format;

import static io.opentelemetry.proto.metrics.v1.AggregationTemporality.AGGREGATION_TEMPORALITY_CUMULATIVE;
import static io.opentelemetry.proto.metrics.v1.AggregationTemporality.AGGREGATION_TEMPORALITY_DELTA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import io.opentelemetry.proto.common.v1.AnyValue;
import io.opentelemetry.proto.common.v1.ArrayValue;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.metrics.v1.Gauge;
import io.opentelemetry.proto.metrics.v1.Histogram;
import io.opentelemetry.proto.metrics.v1.HistogramDataPoint;
import io.opentelemetry.proto.metrics.v1.Metric;
import io.opentelemetry.proto.metrics.v1.MetricsData;
import io.opentelemetry.proto.metrics.v1.NumberDataPoint;
import io.opentelemetry.proto.metrics.v1.ResourceMetrics;
import io.opentelemetry.proto.metrics.v1.Sum;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Every message here is encoded by OpenTelemetry's own classes, and must read the same as protobuf and as JSON. */
class OtlpTest {
    private static final long NANOS = Read.TIME * 1_000_000;

    private static KeyValue attribute(String key, String value) {
        return attribute(key, AnyValue.newBuilder().setStringValue(value));
    }

    private static KeyValue attribute(String key, AnyValue.Builder value) {
        return KeyValue.newBuilder().setKey(key).setValue(value).build();
    }

    private static NumberDataPoint point(Number value, String... attributes) {
        NumberDataPoint.Builder point =
                NumberDataPoint.newBuilder().setTimeUnixNano(NANOS).setStartTimeUnixNano(NANOS - 10_000_000_000L);
        for (int i = 0; i < attributes.length; i += 2) {
            point.addAttributes(attribute(attributes[i], attributes[i + 1]));
        }
        return (value instanceof Double ? point.setAsDouble(value.doubleValue()) : point.setAsInt(value.longValue()))
                .build();
    }

    private static Metric.Builder gauge(String name, NumberDataPoint... points) {
        return Metric.newBuilder().setName(name).setGauge(Gauge.newBuilder().addAllDataPoints(List.of(points)));
    }

    private static Metric.Builder sum(String name, boolean monotonic, NumberDataPoint... points) {
        return Metric.newBuilder()
                .setName(name)
                .setSum(Sum.newBuilder()
                        .setIsMonotonic(monotonic)
                        .setAggregationTemporality(AGGREGATION_TEMPORALITY_CUMULATIVE)
                        .addAllDataPoints(List.of(points)));
    }

    private static ResourceMetrics.Builder host(String name, Metric.Builder... metrics) {
        ResourceMetrics.Builder resource = ResourceMetrics.newBuilder();
        if (name != null) {
            resource.getResourceBuilder().addAttributes(attribute("host.name", name));
        }
        for (Metric.Builder metric : metrics) {
            resource.addScopeMetricsBuilder().addMetrics(metric);
        }
        return resource;
    }

    private static MetricsData message(ResourceMetrics.Builder... resources) {
        MetricsData.Builder message = MetricsData.newBuilder();
        List.of(resources).forEach(message::addResourceMetrics);
        return message.build();
    }

    static MetricsData example() {
        return message(host(
                "a",
                sum("system.cpu.time", true, point(1.5, "cpu", "cpu0", "state", "wait")),
                sum("system.memory.usage", false, point(5, "state", "used")),
                sum("hits", true, point(7, "code", "200"))));
    }

    private static Read read(MetricsData message, String metrics, String... options)
            throws InvalidProtocolBufferException {
        Read read = Read.of(message.toByteArray(), Read.reader(metrics, options));
        for (JsonFormat.Printer printer : List.of(
                JsonFormat.printer(), JsonFormat.printer().printingEnumsAsInts().omittingInsignificantWhitespace())) {
            Read json = Read.of(printer.print(message).getBytes(UTF_8), Read.reader(metrics, options));
            assertThat(json.readings()).isEqualTo(read.readings());
            assertThat(json.lines()).isEqualTo(read.lines());
        }
        return read;
    }

    @Test
    void cpuTimeIsAPartForEachCpuAndStateAndDisplacesTheUtilizationGauge() throws Exception {
        Metric.Builder shares = gauge("system.cpu.utilization", point(0.25, "state", "user"));
        Metric.Builder time = sum(
                "system.cpu.time",
                true,
                point(1.5, "cpu", "cpu0", "state", "steal"),
                point(0.0, "cpu", "cpu0", "state", "wait"),
                point(9.0, "cpu.mode", "idle"));
        Read read = read(message(host("a", shares, time), host("b", shares)), "");
        assertThat(read.lines())
                .containsExactly(
                        "a cpu 1.5 BUSY_TIME cpu0 steal",
                        "a cpu 0.0 IDLE_TIME cpu0 wait",
                        "a cpu 9.0 IDLE_TIME idle",
                        "b cpu 0.25 USED user");
        assertThat(read.readings().get(0).part().since()).isEqualTo(Read.TIME - 10_000);
    }

    @Test
    void memoryLeavesOutTheStatesThatOverlap() throws Exception {
        MetricsData message = message(host(
                "a",
                sum("system.memory.usage", false, point(5, "state", "used"), point(1, "state", "slab_reclaimable")),
                sum("system.memory.usage", false, point(3, "state", "cached")),
                sum("system.memory.limit", false, point(10)),
                gauge("system.memory.utilization", point(0.5, "state", "used"), point(0.3, "state", "cached"))));
        assertThat(read(message, "").lines())
                .containsExactly(
                        "a memory 5.0 USED used",
                        "a memory 3.0 UNUSED cached",
                        "a memory 10.0 TOTAL",
                        "a memory 50.0 PERCENT used");
    }

    @Test
    void aSelectedMetricIsAGaugeACounterOrADeltaAsItsMessageSays() throws Exception {
        Metric.Builder delta = sum("sent", true, point(50));
        delta.getSumBuilder().setAggregationTemporality(AGGREGATION_TEMPORALITY_DELTA);
        NumberDataPoint unrecorded = point(1).toBuilder().setFlags(1).build();
        ResourceMetrics.Builder host = host(
                "a", delta, sum("hits", true, point(7, "code", "200")), sum("depth", false, point(-2), unrecorded));
        host.getResourceBuilder()
                .addAttributes(attribute("rack", AnyValue.newBuilder().setIntValue(4)))
                .addAttributes(attribute("ips", AnyValue.newBuilder().setArrayValue(ArrayValue.getDefaultInstance())));
        assertThat(read(message(host), "sent,hits,depth").lines())
                .containsExactly(
                        "a sent{rack='4'} 5.0", "a hits{code='200',rack='4'} 7.0 COUNT", "a depth{rack='4'} -2.0");
        assertThat(read(message(host), "hits", "--machine-label=code").lines())
                .containsExactly("200 hits{host.name='a',rack='4'} 7.0 COUNT");
    }

    @Test
    void aNamelessMachineIsRejectedWithTheFixAndCostsNoOther() throws Exception {
        Metric.Builder limit = sum("system.memory.limit", false, point(10));
        Read read = read(message(host(null, limit), host("a", limit)), "");
        assertThat(read.lines()).containsExactly("a memory 10.0 TOTAL", "no-machine");
        assertThat(read.faults().get(0).detail()).contains("resourcedetection", "--machine-label");
    }

    @Test
    void unrelatedMetricsAreNoRejectEvenWithoutAMachine() throws Exception {
        Metric.Builder histogram = Metric.newBuilder()
                .setName("latency")
                .setHistogram(Histogram.newBuilder()
                        .addDataPoints(HistogramDataPoint.newBuilder().setCount(3)));
        assertThat(read(message(host(null, histogram, gauge("load", point(1.0)))), "")
                        .lines())
                .isEmpty();
    }

    @Test
    void jsonMayHaveItsKeysInAnyOrderAndItsIntegersBare() {
        assertThat(Read.of("{'x':1,'resourceMetrics':[{'scopeMetrics':[{'metrics':[{'sum':{'dataPoints':[{'asInt':10,"
                                + "'new':{'a':[]},'timeUnixNano':1767571200000000000}]},'name':'system.memory.limit'}]}],"
                                + "'resource':{'attributes':[{'value':{'stringValue':'a'},'key':'host.name'}]}}]}")
                        .lines())
                .containsExactly("a memory 10.0 TOTAL");
    }

    @Test
    void protobufThatIsCutShortIsMalformed() {
        byte[] whole = example().toByteArray();
        for (int length = 30; length < whole.length; length++) {
            assertThat(Read.of(Arrays.copyOf(whole, length), Read.reader("")).lines())
                    .containsExactly("malformed");
        }
    }

    @Test
    void aShareWithNoStateIsTheBusyOne() throws Exception {
        MetricsData message = message(
                host("a", gauge("system.cpu.utilization", point(0.25)), sum("system.cpu.time", true, point(9.0))),
                host("b", gauge("system.cpu.utilization", point(0.5, "cpu", "0"))),
                host("c", gauge("system.memory.utilization", point(0.75))),
                host("d", gauge("system.cpu.utilization", point(41.5))));
        assertThat(read(message, "").lines())
                .containsExactly("a cpu 25.0 PERCENT", "b cpu 50.0 PERCENT 0", "c memory 75.0 PERCENT", "bad-value");
    }
}
