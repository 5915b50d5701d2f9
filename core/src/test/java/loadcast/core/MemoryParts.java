package loadcast.core;

import java.util.Map;
import java.util.TreeMap;
import loadcast.core.state.Parts;

/** One machine's stored state, in a map. */
public record MemoryParts(Map<String, byte[]> parts) implements Parts {
    public MemoryParts() {
        this(new TreeMap<>());
    }

    @Override
    public byte[] get(String name) {
        return parts.get(name);
    }

    @Override
    public void put(String name, byte[] bytes) {
        parts.put(name, bytes);
    }

    @Override
    public void removeAll(String prefix) {
        parts.keySet().removeIf(name -> name.startsWith(prefix));
    }

    public int bytes() {
        return parts.values().stream().mapToInt(part -> part.length).sum();
    }
}
