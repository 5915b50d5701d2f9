package loadcast.replay.trace;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import loadcast.core.UsageException;
import org.jspecify.annotations.Nullable;

/** The machines and metrics that the sources have met, and which of them are selected. Safe for many threads. */
final class Catalog {
    // Both stay on the heap. The largest public trace, Azure's of 2019, has 2.7 million machines.
    private static final int MAX_MACHINES = 4_000_000;
    private static final int MAX_KINDS = 1_000_000;
    private static final int LISTED = 20;

    private final Selection selection;
    private final Map<String, Machine> machines = new ConcurrentHashMap<>();
    private final List<Machine> machinesById = new ArrayList<>();
    private final Map<Kind, Integer> kindIds = new ConcurrentHashMap<>();
    private final List<Kind> kinds = new ArrayList<>();
    private final Set<String> offeredMetrics = ConcurrentHashMap.newKeySet();
    private volatile @Nullable String unselectedMachine;

    Catalog(Selection selection) {
        this.selection = selection;
    }

    @Nullable
    Machine machine(String name) {
        Machine known = machines.get(name);
        if (known != null) {
            return known;
        }
        if (!selection.machines().test(name)) {
            unselectedMachine = name;
            return null;
        }
        return machines.computeIfAbsent(name, this::register);
    }

    private synchronized Machine register(String name) {
        refusePast(MAX_MACHINES, machinesById.size(), "machines. Choose some with --machines.");
        Machine machine = new Machine(name, machinesById.size());
        machinesById.add(machine);
        return machine;
    }

    /** The metric as {@code --metrics} spells it, or null if it is not selected. */
    @Nullable
    String metric(String name, boolean byDefault) {
        if (offeredMetrics.size() < MAX_KINDS) {
            offeredMetrics.add(name);
        }
        if (selection.metrics().isEmpty()) {
            return byDefault ? name : null;
        }
        return selection.metrics().contains(name)
                ? name
                : selection.metrics().stream()
                        .filter(name::equalsIgnoreCase)
                        .min(Comparator.naturalOrder())
                        .orElse(null);
    }

    int id(Kind kind) {
        Integer known = kindIds.get(kind);
        return known != null ? known : kindIds.computeIfAbsent(kind, this::register);
    }

    private synchronized int register(Kind kind) {
        refusePast(
                MAX_KINDS,
                kinds.size(),
                "combinations of metric and labels. Leave out columns of free text with --ignore-columns.");
        kinds.add(kind);
        return kinds.size() - 1;
    }

    private static void refusePast(int limit, int count, String what) {
        if (count >= limit) {
            throw new UsageException(String.format(Locale.ROOT, "The trace has over %,d %s", limit, what));
        }
    }

    synchronized List<Kind> kinds() {
        return List.copyOf(kinds);
    }

    /** By id. */
    synchronized List<Machine> machines() {
        return List.copyOf(machinesById);
    }

    /** Refuses a selection that names what the input lacks. */
    void checkSelection() {
        if (machines.isEmpty() && unselectedMachine != null) {
            throw new UsageException("No machine matches --machines. Give whole names, such as '" + unselectedMachine
                    + "', or a regular expression.");
        }
        Optional<String> missing = selection.missingFrom(machines.keySet());
        if (missing.isPresent() && !machines.isEmpty()) {
            throw new UsageException("The trace has no machine " + missing.get() + ". Correct --machines"
                    + (unselectedMachine == null ? "." : ": it has others, such as '" + unselectedMachine + "'."));
        }
        Optional<String> absent = selection.metrics().stream()
                .filter(asked -> offeredMetrics.stream().noneMatch(asked::equalsIgnoreCase))
                .min(Comparator.naturalOrder());
        if (absent.isPresent() && !offeredMetrics.isEmpty()) {
            throw new UsageException("The trace has no metric '" + absent.get() + "'. For --metrics, choose from: "
                    + offeredMetrics.stream().sorted().limit(LISTED).collect(Collectors.joining(", "))
                    + (offeredMetrics.size() > LISTED ? " and others." : ".")
                    + (offeredMetrics.contains("value") ? " Or rename 'value' with --metric-name." : ""));
        }
    }
}
