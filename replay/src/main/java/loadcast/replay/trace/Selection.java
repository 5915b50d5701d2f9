package loadcast.replay.trace;

import java.util.Set;
import java.util.function.Predicate;

/**
 * The part of the input that is asked for.
 *
 * @param metrics empty means all
 * @param from the first time, in epoch milliseconds
 * @param to the first time that is left out
 */
public record Selection(Set<String> metrics, Predicate<String> machines, long from, long to) {
    public static final Selection ALL = new Selection(Set.of(), machine -> true, 0, Long.MAX_VALUE);
}
