package loadcast.replay.trace.csv;

import static java.util.Map.entry;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Units after a number. A dashboard changes the prefix from cell to cell, so values are scaled to the base unit. */
final class Units {
    private static final Pattern PREFIXED = Pattern.compile("(?:([kKMGTP])(i?))?(|B|b|bit|bps|Hz|W|req|ops|io|p)(/s)?");
    private static final Map<String, Unit> NAMED = Map.ofEntries(
            entry("%", new Unit("%", 1)),
            entry("Mil", new Unit("", 1e6)),
            entry("Bil", new Unit("", 1e9)),
            entry("m", new Unit("", 1e-3)), // Kubernetes' thousandths of a core.
            entry("ns", new Unit("s", 1e-9)),
            entry("\u03bcs", new Unit("s", 1e-6)),
            entry("ms", new Unit("s", 1e-3)),
            entry("s", new Unit("s", 1)),
            entry("min", new Unit("s", 60)),
            entry("mins", new Unit("s", 60)),
            entry("hour", new Unit("s", 3_600)),
            entry("hours", new Unit("s", 3_600)));

    record Unit(String base, double factor) {}

    private Units() {}

    /** An unknown word is a unit only after a space: {@code 12 cores} is a number, and the zone {@code 1a} is not. */
    static @Nullable Unit parse(String text, boolean afterSpace) {
        Unit named = NAMED.get(text);
        if (named != null) {
            return named;
        }
        Matcher parts = PREFIXED.matcher(text);
        if (!parts.matches() || (!afterSpace && text.matches("[bp]"))) {
            return afterSpace ? new Unit(text, 1) : null;
        }
        String base = parts.group(3) + (parts.group(4) == null ? "" : parts.group(4));
        if (parts.group(1) == null) {
            return new Unit(base, 1);
        }
        int power = "KMGTP".indexOf(Character.toUpperCase(parts.group(1).charAt(0))) + 1;
        return new Unit(base, Math.pow(parts.group(2).isEmpty() ? 1000 : 1024, power));
    }
}
