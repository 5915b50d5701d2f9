package loadcast.replay.trace;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The part of the input that is asked for.
 *
 * @param metrics empty means all
 * @param listed the machines that were asked for by name
 * @param from the first time, in epoch milliseconds
 * @param to the first time that is left out
 */
public record Selection(Set<String> metrics, Predicate<String> machines, List<String> listed, long from, long to) {
    public static final Selection ALL = new Selection(Set.of(), machine -> true, List.of(), 0, Long.MAX_VALUE);

    /** The listed names that are not among these, for a message. */
    public Optional<String> missingFrom(Set<String> found) {
        List<String> missing =
                listed.stream().filter(name -> !found.contains(name)).toList();
        // One machine's name may have a comma in it.
        return missing.isEmpty() || found.contains(String.join(",", listed))
                ? Optional.empty()
                : Optional.of("'" + String.join("', '", missing) + "'");
    }
}
