package loadcast.app.demo;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import loadcast.app.cli.StopSignal;
import loadcast.app.replay.Speed;
import loadcast.app.serve.Server;
import loadcast.app.serve.view.FleetClock;
import loadcast.app.serve.view.View;
import loadcast.app.serve.view.ViewOptions;
import loadcast.app.serve.web.ExportOptions;
import loadcast.app.serve.web.WebOptions;
import loadcast.connectors.kafka.Topics;

/** A live demo's server. Its clock shows the time of the event that the replay sent last. */
final class Dashboard implements AutoCloseable {
    private static final int HISTORY = 288;

    private final AtomicLong time;
    private final Speed speed;
    private final Server server;

    Dashboard(
            FleetClock.Source source,
            long start,
            Speed speed,
            Topics topics,
            Duration checkpointInterval,
            WebOptions web,
            PrintWriter err) {
        time = new AtomicLong(start);
        this.speed = speed;
        FleetClock clock = new FleetClock(source, time::get, speed.equals(Speed.MAX) ? 1 : speed.factor());
        web.suggestAnyPort();
        View view = new View(topics, new ViewOptions(checkpointInterval, HISTORY), clock);
        server = new Server(view, web, new ExportOptions(), err::println);
        err.println(invitation());
    }

    Server server() {
        return server;
    }

    String invitation() {
        return "The dashboard is on " + server.uri();
    }

    /** As {@link Speed#pace}, and moves the clock. */
    LongConsumer pace(long from, StopSignal stop) {
        return speed.pace(from, stop).andThen(time::set);
    }

    @Override
    public void close() {
        server.close();
    }
}
