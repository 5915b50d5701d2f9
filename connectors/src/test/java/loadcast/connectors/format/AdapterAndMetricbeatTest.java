package loadcast.connectors.format;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdapterAndMetricbeatTest {
    static String sample(String name, String labels, String value) {
        return "{'labels':{'__name__':'%s',%s},'name':'%s','timestamp':'2026-01-05T00:00:00Z','value':'%s'}"
                .formatted(name, labels, name, value);
    }

    static String beat(String fields) {
        return "{'@timestamp':'2026-01-05T00:00:00.000Z','@metadata':{'beat':'metricbeat'},'metricset':{'name':'x'},"
                + "'event':{'duration':512,'module':'system'},'host':{'name':'a','ip':['10.0.0.1']}," + fields + "}";
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            node_cpu_seconds_total       | 'cpu':'1','instance':'a','mode':'iowait' | 2.5  | a cpu 2.5 IDLE_TIME 1 iowait
            node_cpu_seconds_total       | 'cpu':'1','instance':'a','mode':'steal'  | 2.5  | a cpu 2.5 BUSY_TIME 1 steal
            node_cpu_guest_seconds_total | 'cpu':'1','instance':'a','mode':'user'   | 2.5  |
            node_memory_MemTotal_bytes   | 'instance':'a:9100'                      | 8    | a memory{instance='a:9100'} 8.0 TOTAL
            node_memory_MemTotal_bytes   | 'instance':'[::1]:9'                     | 8    | [::1] memory{instance='[::1]:9'} 8.0 TOTAL
            node_memory_MemTotal_bytes   | 'instance':'fe80::1','job':'n'           | 8    | fe80::1 memory{job='n'} 8.0 TOTAL
            node_memory_MemTotal_bytes   | 'instance':'a'                           | NaN  |
            node_memory_MemTotal_bytes   | 'instance':'a'                           | +Inf | bad-value
            node_memory_MemTotal_bytes   | 'job':'n'                                | 8    | no-machine
            up                           | 'job':'n'                                | +Inf |
            """)
    void anAdaptersSampleGivesItsPartOrAReasonOrNothing(String name, String labels, String value, String expected) {
        assertThat(String.join("", Read.of(sample(name, labels, value)).lines()))
                .isEqualTo(expected == null ? "" : expected);
    }

    @Test
    void theEndingOfAPrometheusNameTellsACounter() {
        String labels = "'instance':'a:80','pod':'p:1'";
        assertThat(Read.of(sample("hits_total", labels, "3"), "hits_total", "--machine-label=pod")
                        .lines())
                .containsExactly("p:1 hits_total{instance='a:80'} 3.0 COUNT");
        assertThat(Read.of(sample("thread_count", "'instance':'a'", "3"), "", "--gauges=thread_count")
                        .lines())
                .containsExactly("a thread_count 3.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'system':{'cpu':{'cores':4,'total':{'pct':9,'norm':{'pct':0.5}}}}             | a cpu 50.0
            'system':{'cpu':{'total':{'pct':1},'cores':4}}                                | a cpu 25.0
            'system.cpu.total.norm.pct':0.5                                               | a cpu 50.0
            'system':{'memory':{'used':{'pct':0.9},'actual':{'used':{'pct':0.25}}}}       | a memory 25.0
            'system':{'process':{'state':'running','cpu':{'total':{'norm':{'pct':0.5}}}}} |
            'system':{'network':{'name':'eth0','in':{'bytes':5}}}                         |
            'system':{'cpu':{'total':{'norm':{'pct':50}}}}                                | bad-value
            'agent':{'ephemeral_id':'e1'},'system':{'cpu':{'total':{'norm':{'pct':0.5}}}} | a cpu 50.0 MEAN
            'fields':{'team':'x'},'env':'p','cloud':{'region':'r'},'system.cpu.total.norm.pct':0 | a cpu{cloud.region='r',env='p',team='x'} 0.0
            """)
    void aMetricbeatEventGivesItsReadingOrAReasonOrNothing(String fields, String expected) {
        assertThat(String.join("", Read.of(beat(fields)).lines())).isEqualTo(expected == null ? "" : expected);
    }

    @Test
    void anOldBeatNamesItsMachineElsewhere() {
        assertThat(Read.of("{'beat':{'hostname':'old'},'system':{'cpu':{'cores':2,'total':{'pct':1}}},"
                                + "'@timestamp':'2026-01-05T00:00:00Z'}")
                        .lines())
                .containsExactly("old cpu 50.0");
    }

    @Test
    void aSelectedFieldKeepsWhatItWasMeasuredOn() {
        String event = beat("'system':{'network':{'name':'eth0','state':'up','in':{'bytes':5}}}");
        assertThat(Read.of(event, "system.network.in.bytes").lines())
                .containsExactly("a system.network.in.bytes{system.network.name='eth0'} 5.0 COUNT");
    }
}
