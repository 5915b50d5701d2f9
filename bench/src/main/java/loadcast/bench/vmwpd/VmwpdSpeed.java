package loadcast.bench.vmwpd;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.bench.Figures;
import loadcast.bench.Jmh;
import loadcast.bench.Programs;
import loadcast.core.FailureException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "vmwpd", description = "The cost of a vmwpd sample, beside PyTorch's.")
public final class VmwpdSpeed implements Runnable {
    private static final Pattern PEER_ROW = Pattern.compile("(\\d+) series +([\\d.]+) us");

    @Option(
            names = "--peer",
            paramLabel = "COMMAND",
            defaultValue = "${env:VMWPD_PEER}",
            description = "Shell command that prints rows like '64 series 21.0 us a sample'. Default: VMWPD_PEER.")
    private @Nullable String peer;

    @Override
    public void run() {
        Map<String, Double> costs = new LinkedHashMap<>();
        for (int series : new int[] {1, 500, 10_000}) {
            costs.put(
                    "vmwpd.jmh." + series + "-series",
                    Jmh.micros(VmwpdSample.class, "sample", Map.of("series", series)));
        }
        costs.forEach((name, micros) -> Figures.print(name, micros, "us/sample"));
        if (peer != null) {
            double best = bestRowOf(peer);
            costs.forEach((name, micros) -> Figures.print(name + ".share-of-peer", micros / best, "ratio"));
        }
    }

    private static double bestRowOf(String command) {
        Matcher row =
                PEER_ROW.matcher(Programs.run(List.of("sh", "-c", command)).output());
        double best = Double.POSITIVE_INFINITY;
        while (row.find()) {
            double micros = Double.parseDouble(row.group(2));
            Figures.print("peer." + row.group(1) + "-series", micros, "us/sample");
            best = Math.min(best, micros);
        }
        if (Double.isInfinite(best)) {
            throw new FailureException("--peer printed no row like '64 series 21.0 us a sample'. Check its command.");
        }
        return best;
    }
}
