package loadcast.replay.kafka;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import loadcast.connectors.format.EventWriter;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.Outbound;
import loadcast.connectors.kafka.Refusals;
import loadcast.core.FailureException;
import loadcast.core.Part;
import loadcast.core.Reading;
import loadcast.replay.trace.Trace;
import org.apache.kafka.clients.producer.Producer;
import org.jspecify.annotations.Nullable;

/** Sends traces to a topic, merged by time and keyed by machine, with the readings of one row in one event. */
public final class Replayer implements AutoCloseable {
    /** Keeps an event far below the size that the job accepts. */
    private static final int MOST_METRICS_IN_EVENT = 200;

    private final Producer<byte[], byte[]> producer;
    private final String topic;
    private final EventWriter writer = new EventWriter();
    private final List<Reading> row = new ArrayList<>();
    private volatile long sent;
    private volatile @Nullable Exception failure;

    public Replayer(Brokers brokers, String topic) {
        producer = brokers.newProducer();
        this.topic = topic;
    }

    /**
     * Returns when the broker has acknowledged all of it.
     *
     * @param beforeEach is given each event's time; it may wait, or throw to stop
     */
    public void replay(Trace trace, LongConsumer beforeEach) {
        try {
            trace.forEachByTime(reading -> {
                if (!row.isEmpty() && !fitsRow(reading)) {
                    sendRow(beforeEach);
                }
                row.add(reading);
            });
            sendRow(beforeEach);
        } finally {
            row.clear();
        }
        producer.flush();
        requireNoFailure();
    }

    /** The readings handed to the producer so far. */
    public long sent() {
        return sent;
    }

    private boolean fitsRow(Reading reading) {
        Reading first = row.get(0);
        if (reading.time() != first.time()
                || !reading.machine().equals(first.machine())
                || !reading.labels().equals(first.labels())) {
            return false;
        }
        // A flat event has room for one gauge of a name. Parts go into a list.
        for (int i = 0; reading.part().equals(Part.WHOLE) && i < row.size(); i++) {
            if (row.get(i).metric().equals(reading.metric())) {
                return false;
            }
        }
        return row.size() < MOST_METRICS_IN_EVENT;
    }

    @SuppressWarnings({"FutureReturnValueIgnored", "NonAtomicVolatileUpdate"
    }) // The callback reports; one thread counts.
    private void sendRow(LongConsumer beforeEach) {
        beforeEach.accept(row.get(0).time());
        requireNoFailure();
        Outbound event = new Outbound(topic, row.get(0).machine(), writer.write(row));
        producer.send(event.toProducerRecord(), (stored, refused) -> {
            if (refused != null) {
                failure = refused;
            }
        });
        sent += row.size();
        row.clear();
    }

    private void requireNoFailure() {
        Exception refused = failure;
        if (refused != null) {
            throw Refusals.of(refused)
                    .orElseGet(() -> new FailureException(
                            "Kafka did not take events for topic '" + topic + "' (" + refused.getMessage()
                                    + "). Check the broker and replay again: the job ignores repeats.",
                            refused));
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(2));
    }
}
