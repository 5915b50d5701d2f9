package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.influxdb.client.domain.WritePrecision;
import com.influxdb.client.write.Point;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import loadcast.core.Labels;
import loadcast.core.Reading;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TelegrafTest {
    private static final String AT = " 1767571200000000000\n";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            cpu,cpu=cpu-total,dc=eu,host=a usage_iowait=10,usage_idle=60      | a cpu{dc='eu'} 30.0
            cpu,cpu=cpu-total,host=a usage_active=40,usage_iowait=10          | a cpu 30.0
            cpu,cpu=cpu-total,host=a usage_idle=100.0000001                   | a cpu 0.0
            cpu,cpu=cpu-total,host=a usage_idle=6e1                           | a cpu 40.0
            mem,host=a used_percent=50,available_percent=25                   | a memory 75.0
            mem,host=a total=9u,note='x \\' y,z=1',on=true,used_percent=50i   | a memory 50.0
            mem,host=db\\ 1\\,eu,p\\=q=C:\\temp used_percent=1                | db 1,eu memory{p=q='C:\\\\temp'} 1.0
            cpu,cpu=cpu0,host=a usage_idle=60                                 |
            cpu,cpu=cpu-total,host=a time_idle=6000,time_user=3               |
            disk,host=a used_percent=71                                       |
            disk,path=/ used_percent=71                                       |
            mem used_percent=50                                               | no-machine
            mem,host=a used_percent=5x                                        | bad-value
            mem,host=a used_percent=1f                                        | bad-value
            mem,host=a used_percent=5000                                      | bad-value
            mem,host=a used_percent='open                                     | malformed
            mem,host=a                                                        | malformed
            level=info msg=started                                            | malformed
            """)
    void aLineGivesItsReadingOrAReasonOrNothing(String line, String expected) {
        assertThat(String.join("", Read.of(line + AT).lines())).isEqualTo(expected == null ? "" : expected);
    }

    @Test
    void aMetricThatIsSplitOverLinesKeepsItsIowait() {
        String tags = "cpu,cpu=cpu-total,host=a ";
        assertThat(Read.of(tags + "usage_idle=60" + AT + tags + "usage_user=1" + AT + tags + "usage_iowait=10" + AT
                                + tags + "usage_idle=50 1767571201000000000")
                        .lines())
                .containsExactly("a cpu 30.0", "a cpu 50.0 at +1000");
    }

    @Test
    void aBadLineOrAStringWithALineBreakCostsNoOtherLine() {
        assertThat(Read.of("\n# dump\nlog,host=a text='one\nmem,host=x used_percent=9'" + AT + "junk\r\n"
                                + "mem,host=a used_percent=1\r\n")
                        .lines())
                .containsExactly("a memory 1.0 at +7", "malformed");
    }

    @Test
    void otherFieldsAreSelectedByNameAndKnownCountersAreCounters() {
        String net = "net,host=a,interface=eth0 bytes_recv=5i,speed=1000i" + AT;
        assertThat(Read.of(net, "net.bytes_recv,net_speed").lines())
                .containsExactly(
                        "a net.bytes_recv{interface='eth0'} 5.0 COUNT", "a net_speed{interface='eth0'} 1000.0");
        assertThat(Read.of(net, "", "--gauges=net.bytes_recv", "--counters=net.speed", "--machine-label=pod,interface")
                        .lines())
                .containsExactly("eth0 net.bytes_recv{host='a'} 5.0", "eth0 net.speed{host='a'} 1000.0 COUNT");
        assertThat(Read.of("queue_depth,host=a value=3" + AT, "queue_depth").lines())
                .containsExactly("a queue_depth 3.0");
    }

    @ParameterizedTest
    @CsvSource({
        "1767571200",
        "1767571200000",
        "1767571200000000",
        "1767571200000000000",
        "\"2026-01-05T01:00:00+01:00\""
    })
    void jsonMeansTheSameInAnyUnitOrderAndBatch(String time) {
        String fields = "'fields':{'usage_idle':60,'usage_iowait':10}";
        String tags = "'tags':{'cpu':'cpu-total','host':'a'}";
        String usual = "{" + fields + ",'name':'cpu'," + tags + ",'timestamp':" + time + "}";
        String reversed = " {'timestamp':" + time + "," + tags + ",'name':'cpu'," + fields + "}";
        assertThat(Read.of(usual).lines()).containsExactly("a cpu 30.0");
        assertThat(Read.of(reversed).lines()).containsExactly("a cpu 30.0");
        assertThat(Read.of(usual.replace("'name':'cpu'", "'name':'disk'")).lines())
                .isEmpty();
        assertThat(Read.of("{'metrics':[" + usual.replace("host", "h") + "," + reversed + "]}")
                        .lines())
                .containsExactly("a cpu 30.0", "no-machine");
    }

    @Property(seed = "1", tries = 500)
    void whatInfluxDbsOwnLibraryWritesReadsBack(
            @ForAll @Chars({'a', ' ', ',', '=', '"', 'é', '#', '{'}) @StringLength(min = 1, max = 8) String name,
            @ForAll @Chars({'a', ' ', ',', '=', '"', '\\', '\n'}) @StringLength(max = 8) String note,
            @ForAll long count,
            @ForAll WritePrecision precision) {
        String line = Point.measurement("my queue,s")
                .addTag("host", "h" + name)
                .addTag("t" + name, name)
                .addField("a note", note)
                .addField("de=pth", count)
                .addField("flag", true)
                .addField("wait", (double) count / 7e9)
                .time(Instant.ofEpochMilli(Read.TIME), precision)
                .toLineProtocol();
        Labels labels = Labels.of(Map.of("t" + name, name));
        MessageReader reader = new MessageReader(Decoding.of(Set.of("my queue,s.de=pth", "my queue,s.wait")));
        Read read = Read.of(line.getBytes(UTF_8), reader);
        assertThat(read.faults()).isEmpty();
        assertThat(read.readings())
                .containsExactly(
                        new Reading("h" + name, "my queue,s.de=pth", Read.TIME, (double) count, labels),
                        new Reading("h" + name, "my queue,s.wait", Read.TIME, (double) count / 7e9, labels));
    }

    @ParameterizedTest
    @CsvSource({
        "prometheus_remote_write,http_requests_total,true",
        "app,latency_seconds_sum,true",
        "http_requests_total,value,true",
        "docker_container_cpu,usage_total,true",
        "threads_count,gauge,false",
        "mem,swap_total,false",
        "mem,huge_pages_total,false",
        "mem,total,false",
        "disk,inodes_total,false",
        "conntrack,ip_conntrack_count,false",
        "my_gpu,memory_total,false"
    })
    void prometheusEndingsMarkCountersUnderAnyMeasurementButForKnownLevels(String name, String field, boolean counts) {
        for (String metric : new String[] {name + "." + field, name + "_" + field}) {
            assertThat(Read.of(name + ",host=a " + field + "=5" + AT, metric).lines())
                    .containsExactly("a " + metric + " 5.0" + (counts ? " COUNT" : ""));
        }
    }

    @Test
    void whoeverGetsNoCpuIsToldOfTotalcpu() {
        assertThat(Read.of("cpu,cpu=cpu0,host=a usage_idle=60" + AT).lines()).isEmpty();
        assertThat(Decoding.of(Set.of()).explain(null)).contains("totalcpu = true");
        assertThat(Decoding.of(Set.of("memory")).explain(null)).doesNotContain("totalcpu");
    }
}
