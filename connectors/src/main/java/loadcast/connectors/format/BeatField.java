package loadcast.connectors.format;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A place in Metricbeat's nested events, and its use. That is worked out once, and not for every event. */
final class BeatField {
    private static final int MAX_PATH = 512;
    private static final int MAX_REMEMBERED = 20_000;
    /** Users' own labels, which lose this prefix. */
    private static final Pattern OWN_LABEL = Pattern.compile("^(fields|labels)\\.");
    /** Where the machine is. The rest of an event varies, or is a measurement. */
    private static final Set<String> LABEL_GROUPS = Set.of("fields", "labels", "cloud", "orchestrator");
    /** What tells apart the disks, interfaces, processes or servers that a selected metric is measured on. */
    private static final Pattern IDENTITY = Pattern.compile("(?!(@metadata|agent|beat|event|host|metricset)\\.)"
            + ".*\\.(name|id|pid|mount_point|device_name|namespace|address)");

    /** What all fields share. */
    static final class Schema {
        private final Set<String> numbers;
        private final Set<String> texts;
        private final boolean wantsIdentities;
        private int remembered;

        /** Both sets hold whole paths, such as {@code host.name}. */
        Schema(Set<String> numbers, List<String> texts, boolean wantsIdentities) {
            this.numbers = numbers;
            this.texts = Set.copyOf(texts);
            this.wantsIdentities = wantsIdentities;
        }
    }

    final String path;
    final boolean isNumber;
    final boolean isText;
    final boolean isIdentity;
    /** Its name as a label, if it is one. */
    final @Nullable String label;
    /** Whether anything inside it may be of use. */
    final boolean isWorthEntering;

    private final Schema schema;
    private final Map<String, BeatField> children = new HashMap<>();

    BeatField(Schema schema, String path) {
        this.schema = schema;
        this.path = path;
        boolean isShort = path.length() <= MAX_PATH;
        int dot = path.indexOf('.');
        boolean inLabelGroup = LABEL_GROUPS.contains(dot < 0 ? path : path.substring(0, dot));
        // With fields_under_root, users' labels are at the top.
        boolean isTop = dot < 0 && !path.startsWith("@") && !path.equals("message");
        isNumber = schema.numbers.contains(path);
        isText = schema.texts.contains(path);
        isIdentity = isShort && schema.wantsIdentities && IDENTITY.matcher(path).matches();
        label = isShort && (inLabelGroup || isTop) ? OWN_LABEL.matcher(path).replaceFirst("") : null;
        isWorthEntering = isShort
                && (inLabelGroup
                        || schema.wantsIdentities
                        || Stream.concat(schema.numbers.stream(), schema.texts.stream())
                                .anyMatch(wanted -> wanted.startsWith(path + '.')));
    }

    BeatField child(String key) {
        BeatField child = children.get(key);
        if (child == null) {
            child = new BeatField(schema, path.isEmpty() ? key : path + '.' + key);
            if (schema.remembered < MAX_REMEMBERED && key.length() <= MAX_PATH) {
                schema.remembered++;
                children.put(key, child);
            }
        }
        return child;
    }
}
