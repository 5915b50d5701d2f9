package loadcast.app.serve.web;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.io.IOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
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

    private final Writer out;
    private final StringBuilder text = new StringBuilder();
    private String family = "";

    Exposition(Writer out) {
        this.out = out;
    }

    /** A series' own labels, and its kept ones under names that are valid and distinct. */
    static String labelsOf(Output record) {
        StringBuilder all = new StringBuilder(label("machine", record.machine()))
                .append(',')
                .append(label("metric", record.metric()))
                .append(',')
                .append(label("model", record.model()));
        Labels kept = record.labels();
        Set<String> used = new HashSet<>();
        for (int i = 0; i < kept.size(); i++) {
            String name = UNFIT.matcher(kept.name(i)).replaceAll("_");
            if (name.isEmpty() || Character.isDigit(name.charAt(0)) || name.startsWith("__") || TAKEN.contains(name)) {
                name = "label_" + name;
            }
            String distinct = name;
            for (int number = 2; !used.add(distinct); number++) {
                distinct = name + "_" + number;
            }
            all.append(',').append(label(distinct, kept.value(i)));
        }
        return all.toString();
    }

    static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    /** Starts a family, which is a counter if its name says so. */
    Exposition family(String name, String help) {
        family = "loadcast_" + name;
        text.append("# HELP %s %s\n# TYPE %s %s\n"
                .formatted(family, help, family, name.endsWith("_total") ? "counter" : "gauge"));
        return this;
    }

    void sample(double value) throws IOException {
        text.append(family);
        end(NumberOutput.toString(value, true));
    }

    /** An undefined figure is left out. */
    void sample(String labels, double value) throws IOException {
        if (Double.isFinite(value)) {
            text.append(family).append('{').append(labels).append('}');
            end(NumberOutput.toString(value, true));
        }
    }

    /** @param more empty, or further labels after a comma */
    void sample(String labels, String more, float value) throws IOException {
        text.append(family).append('{').append(labels).append(more).append('}');
        end(NumberOutput.toString(value, true));
    }

    private void end(String value) throws IOException {
        text.append(' ').append(value).append('\n');
        if (text.length() >= CHUNK) {
            flush();
        }
    }

    void flush() throws IOException {
        out.append(text);
        text.setLength(0);
    }
}
