package loadcast.connectors.format;

import loadcast.core.Part.Role;
import org.jspecify.annotations.Nullable;

/** Which of a CPU's states are work. Waiting for I/O is not, since the CPU is free for any other task meanwhile. */
final class CpuStates {
    private CpuStates() {}

    /** Null for guests' time, which the kernel also counts under user and nice. */
    static @Nullable Role role(String state) {
        return switch (state) {
            case "idle", "iowait", "wait" -> Role.IDLE_TIME;
            case "guest", "guest_nice" -> null;
            default -> Role.BUSY_TIME;
        };
    }
}
