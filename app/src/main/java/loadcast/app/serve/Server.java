package loadcast.app.serve;

import java.net.URI;
import java.util.function.Consumer;
import loadcast.app.serve.view.Feed;
import loadcast.app.serve.view.View;
import loadcast.app.serve.web.ExportOptions;
import loadcast.app.serve.web.Web;
import loadcast.app.serve.web.WebOptions;
import loadcast.connectors.kafka.Brokers;
import org.jspecify.annotations.Nullable;

/** A view, the web server that shows it, and the feed that fills it. It listens from the start. */
public final class Server implements AutoCloseable {
    private final View view;
    private final Web web;
    private final Consumer<String> say;
    private @Nullable Feed feed;

    /** @param say is given lines for the user */
    public Server(View view, WebOptions options, ExportOptions export, Consumer<String> say) {
        this.view = view;
        this.say = say;
        web = new Web(view, options, export);
        if (web.isOpenToAll()) {
            say.accept("Anyone who can reach this address can read the forecasts. --token-file asks for a token.");
        }
    }

    public void follow(Brokers brokers) {
        feed = new Feed(brokers, view, say);
        feed.start();
    }

    public URI uri() {
        return web.uri();
    }

    /** Throws what ended the feed, if anything has. A server without one would look alive and know nothing. */
    public void requireFeed() {
        if (feed != null && feed.ended().isDone()) {
            feed.ended().join();
        }
    }

    @Override
    public void close() {
        web.close();
        if (feed != null) {
            feed.close();
        }
    }
}
