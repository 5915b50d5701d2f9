package loadcast.app.serve.view;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How the reading of the topics goes.
 *
 * @param ready whether all that they held at the start has been read. It then stays so
 * @param trouble why Kafka cannot be read, or null if it can
 * @param troubleSince by the wall clock
 */
public record FeedState(
        boolean ready, @Nullable String trouble, long troubleSince, List<String> missingTopics, long unread) {
    static final FeedState STARTING = new FeedState(false, null, 0, List.of(), 0);
}
