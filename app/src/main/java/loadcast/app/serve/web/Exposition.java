package loadcast.app.serve.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import loadcast.connectors.format.Decimals;
import loadcast.core.Labels;
import loadcast.core.series.Output;

/** Prometheus' text format, written as it goes. A client library would first build a million objects for a scrape. */
final class Exposition {
    static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private static final int CHUNK = 32 * 1024;
    private static final Pattern UNFIT = Pattern.compile("[^a-zA-Z0-9_]");
    /** Ours, and those to which Prometheus gives a meaning. */
    private static final Set<String> TAKEN =
            Set.of("machine", "metric", "model", "horizon", "bound", "le", "quantile", "job", "instance");

    private final OutputStream out;
    private final Decimals decimals = new Decimals();
    private final Map<String, String> validNames = new HashMap<>();
    private String family = "";
    private byte[] opening = {};

    Exposition(OutputStream out) {
        this.out = new BufferedOutputStream(out, CHUNK);
    }

    /** A series' own labels, and its kept ones under names that are valid and distinct. */
    byte[] labelsOf(Output record) {
        String all = "machine=\"" + escape(record.machine()) + "\",metric=\"" + escape(record.metric()) + "\",model=\""
                + escape(record.model()) + '"';
        return (all + keptLabels(record.labels())).getBytes(UTF_8);
    }

    private String keptLabels(Labels kept) {
        StringBuilder all = new StringBuilder();
        Set<String> used = new HashSet<>();
        for (int i = 0; i < kept.size(); i++) {
            String name = validNames.computeIfAbsent(kept.name(i), Exposition::validName);
            String distinct = name;
            for (int number = 2; !used.add(distinct); number++) {
                distinct = name + "_" + number;
            }
            all.append(',').append(label(distinct, kept.value(i)));
        }
        return all.toString();
    }

    private static String validName(String given) {
        String name = UNFIT.matcher(given).replaceAll("_");
        boolean needsPrefix =
                name.isEmpty() || Character.isDigit(name.charAt(0)) || name.startsWith("__") || TAKEN.contains(name);
        return needsPrefix ? "label_" + name : name;
    }

    static String label(String name, String value) {
        return name + "=\"" + escape(value) + '"';
    }

    private static String escape(String value) {
        return value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    }

    /** What stands between a series' labels and the value. {@code more} is empty, or labels after a comma. */
    static byte[] closing(String more) {
        return (more + "} ").getBytes(UTF_8);
    }

    /** Starts a family, which is a counter if its name says so. */
    Exposition family(String name, String help) throws IOException {
        family = "loadcast_" + name;
        opening = (family + '{').getBytes(UTF_8);
        line("# HELP " + family + ' ' + help);
        line("# TYPE " + family + (name.endsWith("_total") ? " counter" : " gauge"));
        return this;
    }

    void sample(double value) throws IOException {
        line(family + ' ' + NumberOutput.toString(value, true));
    }

    void sample(String label, double value) throws IOException {
        line(family + '{' + label + "} " + NumberOutput.toString(value, true));
    }

    /** Of a series, to the seven digits that the job writes. An undefined figure is left out. */
    void sample(byte[] labels, byte[] closing, float value) throws IOException {
        if (Float.isFinite(value)) {
            out.write(opening);
            out.write(labels);
            out.write(closing);
            decimals.write(value, out);
            out.write('\n');
        }
    }

    private void line(String text) throws IOException {
        out.write((text + '\n').getBytes(UTF_8));
    }

    void flush() throws IOException {
        out.flush();
    }
}
