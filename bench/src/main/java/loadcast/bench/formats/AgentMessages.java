package loadcast.bench.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.util.JsonFormat;
import io.opentelemetry.proto.metrics.v1.MetricsData;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Messages with the fields that agents send by default, from machines that each report at a time of their own. */
final class AgentMessages {
    static final List<String> MODES = List.of("idle", "iowait", "irq", "nice", "softirq", "steal", "system", "user");

    private static final int MESSAGES = 500;
    private static final int CPUS = 8;

    private final Random random = new Random(1);
    private long time = Instant.parse("2026-01-05T00:00:00Z").toEpochMilli();
    private String host = "";

    /** By name, the native event first. */
    Map<String, List<byte[]>> all() throws InvalidProtocolBufferException {
        Map<String, List<byte[]>> all = new LinkedHashMap<>();
        all.put("native", many(() -> event(Long.toString(time))));
        all.put("native-iso-time", many(() -> event("'" + Instant.ofEpochMilli(time) + "'")));
        for (String kind : List.of("", ".unrelated")) {
            boolean wanted = kind.isEmpty();
            all.put("telegraf-line" + kind, many(() -> line(wanted ? "cpu" : "diskio")));
            all.put("telegraf-json" + kind, many(() -> telegraf(wanted ? "cpu" : "diskio")));
            all.put("prometheus-adapter" + kind, many(() -> adapter(wanted ? "node_cpu_seconds_total" : "node_load1")));
            all.put("metricbeat" + kind, many(() -> beat(wanted ? "cpu" : "network")));
            List<byte[]> otlp = many(() -> otlp(wanted ? "system.cpu.time" : "system.disk.io", CPUS));
            all.put("otlp-json" + kind, otlp);
            all.put("otlp-protobuf" + kind, asProtobuf(otlp));
        }
        // The other formats hold one item in a message.
        all.put("telegraf-line.tenfold", many(() -> ten(() -> line("cpu"), "")));
        all.put("telegraf-json.tenfold", many(() -> "{'metrics':[" + ten(() -> telegraf("cpu"), ",") + "]}"));
        List<byte[]> otlp = many(() -> otlp("system.cpu.time", 10 * CPUS));
        all.put("otlp-json.tenfold", otlp);
        all.put("otlp-protobuf.tenfold", asProtobuf(otlp));
        return all;
    }

    private static String ten(Supplier<String> item, String separator) {
        return Stream.generate(item).limit(10).collect(joining(separator));
    }

    private List<byte[]> many(Supplier<String> message) {
        List<byte[]> messages = new ArrayList<>();
        for (int i = 0; i < MESSAGES; i++) {
            time += 1_000 + random.nextInt(1_000);
            host = "web-" + random.nextInt(1_000);
            messages.add(message.get().replace('\'', '"').getBytes(UTF_8));
        }
        return messages;
    }

    private String event(String when) {
        return "{'machine':'%s','time':%s,'cpu':%s,'memory':%s,'service':'checkout'}"
                .formatted(host, when, 100 * random.nextDouble(), 100 * random.nextDouble());
    }

    private String usage(String format) {
        return MODES.stream()
                .map(mode -> format.formatted(mode, 40 * random.nextDouble()))
                .collect(joining(","));
    }

    private String line(String name) {
        return "%s,cpu=cpu-total,dc=eu1,host=%s %s %d000000\n".formatted(name, host, usage("usage_%s=%s"), time);
    }

    private String telegraf(String name) {
        return "{'fields':{%s},'name':'%s','tags':{'cpu':'cpu-total','dc':'eu1','host':'%s'},'timestamp':%d}\n"
                .formatted(usage("'usage_%s':%s"), name, host, time / 1_000);
    }

    private String adapter(String name) {
        return ("{'labels':{'__name__':'%s','cpu':'3','instance':'%s:9100','job':'node','mode':'user'},"
                        + "'name':'%s','timestamp':'%s','value':'%s'}")
                .formatted(name, host, name, Instant.ofEpochSecond(time / 1_000), seconds());
    }

    private String beat(String name) {
        String figures = name.equals("cpu")
                ? "'cores':8,'total':{'pct':4.1,'norm':{'pct':0.5125}},"
                        + usage("'%s':{'pct':%2$.4f,'norm':{'pct':0.1}}")
                : "'name':'eth0','in':{" + usage("'%s':%.0f") + "}";
        return ("{'@timestamp':'%s','@metadata':{'beat':'metricbeat','type':'_doc','version':'8.17.0'},"
                        + "'agent':{'ephemeral_id':'5c1f0e0a-8d4e','id':'0b6f7c52-91aa','name':'%2$s','type':'metricbeat'},"
                        + "'ecs':{'version':'8.0.0'},'host':{'name':'%2$s'},'service':{'type':'system'},"
                        + "'event':{'dataset':'system.%3$s','module':'system','duration':181230},"
                        + "'metricset':{'name':'%3$s','period':10000},'system':{'%3$s':{%4$s}}}")
                .formatted(Instant.ofEpochMilli(time), host, name, figures);
    }

    private String otlp(String name, int cpus) {
        String attribute = "{'key':'%s','value':{'stringValue':'%s'}}";
        String points = IntStream.range(0, cpus * MODES.size())
                .mapToObj(i ->
                        "{'attributes':[%s,%s],'startTimeUnixNano':'1762387123000000000','timeUnixNano':'%d000000','asDouble':%s}"
                                .formatted(
                                        attribute.formatted("cpu", "cpu" + i / MODES.size()),
                                        attribute.formatted("state", MODES.get(i % MODES.size())),
                                        time,
                                        seconds()))
                .collect(joining(","));
        return ("{'resourceMetrics':[{'resource':{'attributes':[%s,%s]},'scopeMetrics':[{'scope':{'name':'hostmetrics'},"
                        + "'metrics':[{'name':'%s','unit':'s','sum':{'dataPoints':[%s],"
                        + "'aggregationTemporality':2,'isMonotonic':true}}]}]}]}")
                .formatted(
                        attribute.formatted("host.name", host), attribute.formatted("os.type", "linux"), name, points);
    }

    private double seconds() {
        return random.nextInt(100_000_000) / 100.0;
    }

    private static List<byte[]> asProtobuf(List<byte[]> json) throws InvalidProtocolBufferException {
        List<byte[]> messages = new ArrayList<>();
        for (byte[] text : json) {
            MetricsData.Builder message = MetricsData.newBuilder();
            JsonFormat.parser().merge(new String(text, UTF_8), message);
            messages.add(message.build().toByteArray());
        }
        return messages;
    }
}
