package loadcast.core.slot;

import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import loadcast.core.Part;
import loadcast.core.Part.Role;

/** How the parts of a scrape give one value. A series that could use several uses the first. */
enum Formula {
    /** The busy share of the time that the CPUs counted. A message's own time is too coarse to divide by. */
    CPU_TIME,
    RATE,
    MEAN,
    /** The used share of a capacity. */
    LEVEL;

    /** Kernels move a little time between their counters. Like node_exporter, take a drop of this much for a reset. */
    private static final double CPU_RESET_SECONDS = 3;

    private static final double RESET_SHARE = 0.01;

    static Formula of(Part part) {
        return switch (part.role()) {
            case BUSY_TIME, IDLE_TIME -> CPU_TIME;
            case COUNT -> RATE;
            case MEAN -> MEAN;
            case GAUGE, PERCENT, TOTAL, AVAILABLE, USED, UNUSED -> LEVEL;
        };
    }

    /** Whether it works on the growth of its parts. */
    boolean counts() {
        return this == CPU_TIME || this == RATE;
    }

    /** Whether a counter has started again, and not merely dipped. */
    boolean isReset(double before, double now) {
        return this == CPU_TIME ? before - now >= CPU_RESET_SECONDS : before - now > RESET_SHARE * Math.abs(before);
    }

    /** Whether its own among these parts could be a whole scrape: the roles are there, and every unit has every state. */
    boolean accepts(Collection<Part> parts) {
        Set<Role> roles = EnumSet.noneOf(Role.class);
        Set<String> units = new HashSet<>();
        Set<Map.Entry<Role, String>> states = new HashSet<>();
        long count = 0;
        for (Part part : parts) {
            if (of(part) == this) {
                roles.add(part.role());
                units.add(part.unit());
                states.add(Map.entry(part.role(), part.state()));
                count++;
            }
        }
        Sums ones = new Sums();
        roles.forEach(role -> ones.add(role, 1));
        return count == (long) units.size() * states.size() && !Double.isNaN(value(ones, 1));
    }

    /** NaN if a role is missing or there is nothing to divide by. */
    double value(Sums sums, double seconds) {
        return switch (this) {
            case CPU_TIME -> percent(sums.of(Role.BUSY_TIME), sums.of(Role.BUSY_TIME) + sums.of(Role.IDLE_TIME));
            case RATE -> sums.of(Role.COUNT) / seconds;
            case MEAN -> sums.of(Role.MEAN);
            case LEVEL -> level(sums);
        };
    }

    private static double level(Sums sums) {
        if (sums.count(Role.PERCENT) > 0) {
            return percent(sums.of(Role.PERCENT), 100.0 * sums.count(Role.PERCENT));
        }
        double total = sums.of(Role.TOTAL);
        double used = sums.count(Role.USED) > 0 ? sums.of(Role.USED) : total - sums.of(Role.AVAILABLE);
        return percent(used, sums.count(Role.TOTAL) > 0 ? total : used + sums.of(Role.UNUSED));
    }

    private static double percent(double share, double whole) {
        return whole > 0 ? Math.max(0, Math.min(100, 100 * share / whole)) : Double.NaN;
    }

    /** The parts of one scrape, added up by role. */
    static final class Sums {
        private static final int ROLES = Role.values().length;

        private final double[] sums = new double[ROLES];
        private final int[] counts = new int[ROLES];

        @SuppressWarnings("EnumOrdinal")
        void add(Role role, double value) {
            sums[role.ordinal()] += value;
            counts[role.ordinal()]++;
        }

        @SuppressWarnings("EnumOrdinal")
        int count(Role role) {
            return counts[role.ordinal()];
        }

        @SuppressWarnings("EnumOrdinal")
        double of(Role role) {
            return count(role) > 0 ? sums[role.ordinal()] : Double.NaN;
        }
    }
}
