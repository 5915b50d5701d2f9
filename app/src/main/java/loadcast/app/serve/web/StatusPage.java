package loadcast.app.serve.web;

import java.util.List;
import loadcast.app.serve.view.FeedState;
import loadcast.app.serve.view.View;
import loadcast.core.Ids;
import org.jspecify.annotations.Nullable;

/**
 * What every page shows at its top.
 *
 * @param now by the fleet's clock, which {@code source} and {@code speed} describe
 */
record StatusPage(
        long now,
        String source,
        double speed,
        boolean ready,
        @Nullable String trouble,
        @Nullable Long troubleSince,
        List<String> missingTopics,
        long unread,
        int series,
        boolean full) {

    static StatusPage of(View view) {
        FeedState feed = view.feed();
        return new StatusPage(
                view.clock().now(),
                Ids.of(view.clock().source()),
                view.clock().speed(),
                feed.ready(),
                feed.trouble(),
                feed.trouble() == null ? null : feed.troubleSince(),
                feed.missingTopics(),
                feed.unread(),
                view.fleet().size(),
                view.fleet().isFull());
    }
}
