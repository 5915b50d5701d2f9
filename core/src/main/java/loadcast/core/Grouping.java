package loadcast.core;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The labels of {@code --group-by}, and the names of their groups, such as {@code service=checkout}.
 *
 * @param labels none has an equals sign
 * @param isOfGroups whether the series at hand are the groups' sums, and not machines'
 */
public record Grouping(Set<String> labels, boolean isOfGroups) implements Serializable {
    public boolean isOn() {
        return !labels.isEmpty();
    }

    /** The names of the groups that a sample with these labels belongs to. */
    public List<String> groupsOf(Labels sample) {
        List<String> groups = new ArrayList<>(labels.size());
        for (int i = 0; i < sample.size(); i++) {
            if (labels.contains(sample.name(i)) && !sample.value(i).isEmpty()) {
                groups.add(sample.name(i) + "=" + sample.value(i));
            }
        }
        return groups;
    }

    /** The one label that a group's members share. */
    public static Labels labelOf(String group) {
        int equals = group.indexOf('=');
        return Labels.of(Map.of(group.substring(0, equals), group.substring(equals + 1)));
    }

    /** The name in a series' records. A machine that is named like a group must not be scaled on in its place. */
    public String publishedName(String name) {
        int equals = name.indexOf('=');
        boolean posesAsGroup = !isOfGroups && equals > 0 && labels.contains(name.substring(0, equals));
        return posesAsGroup ? name.replace("=", "%3D") : name;
    }
}
