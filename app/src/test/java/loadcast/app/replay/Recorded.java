package loadcast.app.replay;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Four hours of two machines and of a small Kubernetes cluster, with the loads that they were made from. */
final class Recorded {
    static final long START = Instant.parse("2026-01-05T00:00:00Z").getEpochSecond();
    static final int MINUTES = 240;
    /** Of the second machine, just before this minute's scrape. */
    static final int REBOOT = 50;

    /** When the first machine gets back a third CPU, with its counters. */
    static final int HOTPLUG = 32;

    private static final int ROLLOUT = 121;

    private Recorded() {}

    static long second(int minute) {
        return START + 60L * minute;
    }

    /** Over the minute that ends here. */
    static int cpu(int machine, int minute) {
        return 10 * machine + minute * 7 % 50;
    }

    static int memory(int machine, int minute) {
        return 20 * machine + minute * 3 % 40;
    }

    /** The counters of each of a machine's CPUs. */
    static Map<String, Double> cpuSeconds(int machine, int minute) {
        int boot = machine == 2 && minute >= REBOOT ? REBOOT - 1 : -1;
        double busy = 0;
        for (int past = boot + 1; past <= minute; past++) {
            busy += 0.6 * cpu(machine, past);
        }
        double uptime = 60.0 * (minute - boot);
        Map<String, Double> modes = new LinkedHashMap<>();
        modes.put("user", 0.75 * busy);
        modes.put("steal", 0.25 * busy);
        modes.put("iowait", 0.1 * uptime);
        modes.put("idle", 0.9 * uptime - busy);
        return modes;
    }

    /** A scrape of node_exporter: each series, as its name and labels with PromQL's spelling, and its value. */
    static Map<String, Double> scrape(int machine, int minute) {
        String target = "job=\"node\",instance=\"10.0.0." + machine + ":9100\"}";
        Map<String, Double> series = new LinkedHashMap<>();
        for (String cpu : machine == 1 && minute >= HOTPLUG ? List.of("0", "1", "2") : List.of("0", "1")) {
            cpuSeconds(machine, minute)
                    .forEach((mode, seconds) -> series.put(
                            "node_cpu_seconds_total{cpu=\"" + cpu + "\",mode=\"" + mode + "\"," + target, seconds));
        }
        series.put("node_memory_MemTotal_bytes{" + target, 1e10);
        series.put("node_memory_MemAvailable_bytes{" + target, 1e8 * (100 - memory(machine, minute)));
        series.put("node_uname_info{nodename=\"web-" + machine + "\"," + target, 1.0);
        return series;
    }

    static List<String> openMetrics() {
        List<String> lines = new ArrayList<>();
        for (int minute = 0; minute < MINUTES; minute++) {
            String time = " " + second(minute);
            for (int machine = 1; machine <= 2; machine++) {
                scrape(machine, minute).forEach((series, value) -> lines.add(series + " " + value + time));
            }
        }
        addPod(lines, "check-out-5d8f7c9b6d-x2k4p", 0, ROLLOUT);
        addPod(lines, "check-out-5d8f7c9b6d-b7mzq", 0, ROLLOUT + 1);
        addPod(lines, "check-out-76c4f5bdf-9wz5t", ROLLOUT, MINUTES);
        addPod(lines, "check-out-76c4f5bdf-26458", ROLLOUT + 1, MINUTES);
        for (String pod : List.of("kafka-broker-0", "kafka-broker-1", "node-agent-x2k4p", "node-agent-qq7rs")) {
            addPod(lines, pod, 0, MINUTES);
        }
        return lines;
    }

    /** It uses half a core and 100 MB, and serves 10 requests a second. cAdvisor also reports the pod's own total. */
    private static void addPod(List<String> lines, String pod, int born, int deleted) {
        String labels = "{namespace=\"shop\",pod=\"" + pod + '"';
        for (int age = 7; age < 60 * (deleted - born); age += 30) {
            String time = " " + (second(born) + age);
            for (String container : List.of(",container=\"app\"} ", "} ")) {
                lines.add("container_cpu_usage_seconds_total" + labels + container + 0.5 * age + time);
                lines.add("container_last_seen" + labels + container + (second(born) + age) + time);
                if (age % 60 == 7) {
                    // cAdvisor stamps this with the time of its own last look, so some minutes have no sample.
                    long looked = second(born) + age - Math.floorMod(pod.hashCode() + age / 60 * 13, 20);
                    lines.add("container_memory_working_set_bytes" + labels + container + 1e8 + " " + looked);
                }
            }
            lines.add("http_requests_total" + labels + "} " + 10 * age + time);
        }
    }
}
