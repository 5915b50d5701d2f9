package loadcast.core;

import java.util.Arrays;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import org.jspecify.annotations.Nullable;

/** Immutable names and values that describe a reading, sorted by name. */
public final class Labels implements Comparable<Labels> {
    public static final Labels NONE = new Labels(new String[0]);

    /** The most characters that a reading's labels may have, names and values together. */
    public static final int MAX_CHARACTERS = 16_384;

    private final String[] namesAndValues;

    private Labels(String[] namesAndValues) {
        this.namesAndValues = namesAndValues;
    }

    public static Labels of(Map<String, String> labels) {
        if (labels.isEmpty()) {
            return NONE;
        }
        String[] flat = new String[2 * labels.size()];
        int at = 0;
        for (Map.Entry<String, String> label : new TreeMap<>(labels).entrySet()) {
            flat[at++] = label.getKey();
            flat[at++] = label.getValue();
        }
        return new Labels(flat);
    }

    public int size() {
        return namesAndValues.length / 2;
    }

    public String name(int index) {
        return namesAndValues[2 * index];
    }

    public String value(int index) {
        return namesAndValues[2 * index + 1];
    }

    public SortedMap<String, String> toMap() {
        SortedMap<String, String> map = new TreeMap<>();
        for (int i = 0; i < size(); i++) {
            map.put(name(i), value(i));
        }
        return map;
    }

    /** The labels whose names pass the test. */
    public Labels only(Predicate<String> name) {
        String[] kept = new String[namesAndValues.length];
        int at = 0;
        for (int i = 0; i < size(); i++) {
            if (name.test(name(i))) {
                kept[at++] = name(i);
                kept[at++] = value(i);
            }
        }
        return at == 0 ? NONE : at == kept.length ? this : new Labels(Arrays.copyOf(kept, at));
    }

    public void write(StateWriter out) {
        out.writeCount(size());
        for (String text : namesAndValues) {
            out.writeString(text);
        }
    }

    public static Labels read(StateReader in) {
        String[] flat = new String[2 * in.readCount()];
        Arrays.setAll(flat, i -> in.readString());
        return flat.length == 0 ? NONE : new Labels(flat);
    }

    @Override
    public int compareTo(Labels other) {
        return Arrays.compare(namesAndValues, other.namesAndValues);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Labels labels && Arrays.equals(namesAndValues, labels.namesAndValues);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(namesAndValues);
    }

    /** As Prometheus writes them: {@code {device="sda",mode="rw"}}. */
    @Override
    public String toString() {
        return toMap().entrySet().stream()
                .map(label -> label.getKey() + "=\""
                        + label.getValue().replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(Collectors.joining(",", "{", "}"));
    }
}
