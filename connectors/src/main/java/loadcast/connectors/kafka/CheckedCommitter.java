package loadcast.connectors.kafka;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import loadcast.core.FailureException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.connector.kafka.sink.KafkaCommittable;
import org.apache.flink.metrics.Counter;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TransactionDescription;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Commits as Flink does, and judges the commits that fail. A restore commits its checkpoint's transactions again, which
 * fails alike for those that were committed long ago and for those that timed out.
 */
final class CheckedCommitter implements Committer<KafkaCommittable> {
    private static final Logger LOG = LoggerFactory.getLogger(CheckedCommitter.class);
    private static final Duration PAUSE = Duration.ofMillis(20);
    /** An abort by the broker raises the epoch by one, or two on some versions. A later use of the id raises it more. */
    private static final int EPOCHS_OF_AN_ABORT = 2;

    private final Brokers brokers;
    private final Supplier<Committer<KafkaCommittable>> factory;
    private final Counter lost;
    private @Nullable Committer<KafkaCommittable> committer;
    private List<KafkaCommittable> latest = List.of();
    private long latestTime;

    /** @param factory is asked only when there is a transaction, which at least once there seldom is */
    CheckedCommitter(Brokers brokers, Supplier<Committer<KafkaCommittable>> factory, Counter lost) {
        this.brokers = brokers;
        this.factory = factory;
        this.lost = lost;
    }

    @Override
    public void commit(Collection<CommitRequest<KafkaCommittable>> requests) throws IOException, InterruptedException {
        if (requests.isEmpty()) {
            return;
        }
        if (committer == null) {
            committer = factory.get();
        }
        committer.commit(requests.stream()
                .<CommitRequest<KafkaCommittable>>map(Judged::new)
                .toList());
        latest = requests.stream().map(CommitRequest::getCommittable).toList();
        latestTime = System.nanoTime();
    }

    private final class Judged implements CommitRequest<KafkaCommittable> {
        private final CommitRequest<KafkaCommittable> request;

        Judged(CommitRequest<KafkaCommittable> request) {
            this.request = request;
        }

        @Override
        public void signalFailedWithKnownReason(Throwable failure) {
            if (isFirstCommit() || hasTimedOut(getCommittable())) {
                lost.inc();
                LOG.error(
                        "{} Its id is {}.",
                        JobMetrics.LOST_TRANSACTION_TEXT,
                        getCommittable().getTransactionalId());
                request.signalFailedWithKnownReason(failure);
            } else {
                request.signalAlreadyCommitted();
            }
        }

        @Override
        public void signalFailedWithUnknownReason(Throwable failure) {
            if (ExceptionUtils.indexOfType(failure, InvalidPidMappingException.class) < 0) {
                // The job restarts, and commits it then.
                request.signalFailedWithUnknownReason(failure);
            } else if (isFirstCommit()) {
                signalFailedWithKnownReason(failure);
            } else {
                // The broker forgets an id after a week. Flink would then never restore this savepoint.
                request.signalAlreadyCommitted();
            }
        }

        /** One from a restore has no producer. */
        private boolean isFirstCommit() {
            return getCommittable().getProducer().isPresent();
        }

        @Override
        public KafkaCommittable getCommittable() {
            return request.getCommittable();
        }

        @Override
        public int getNumberOfRetries() {
            return request.getNumberOfRetries();
        }

        @Override
        public void retryLater() {
            request.retryLater();
        }

        @Override
        public void updateAndRetryLater(KafkaCommittable transaction) {
            request.updateAndRetryLater(transaction);
        }

        @Override
        public void signalAlreadyCommitted() {
            request.signalAlreadyCommitted();
        }
    }

    private boolean hasTimedOut(KafkaCommittable transaction) {
        try (Admin admin = brokers.newAdmin()) {
            TransactionDescription now = describe(admin, transaction);
            return (now.state() == TransactionState.COMPLETE_ABORT || now.state() == TransactionState.PREPARE_ABORT)
                    && now.producerId() == transaction.getProducerId()
                    && now.producerEpoch() - transaction.getEpoch() <= EPOCHS_OF_AN_ABORT
                    && System.currentTimeMillis() - now.transactionStartTimeMs().orElse(0) > now.transactionTimeoutMs();
        }
    }

    private static TransactionDescription describe(Admin admin, KafkaCommittable transaction) {
        String id = transaction.getTransactionalId();
        return Refusals.await(admin.describeTransactions(List.of(id)).description(id));
    }

    @Override
    public void close() throws Exception {
        if (committer != null) {
            committer.close();
            awaitVisible();
        }
    }

    /** Kafka answers a commit before readers can see it. A job that has ended should have all its output in view. */
    private void awaitVisible() {
        long deadline = latestTime + brokers.patience().toNanos();
        if (latest.isEmpty() || System.nanoTime() - deadline > 0) {
            return;
        }
        try (Admin admin = brokers.newAdmin()) {
            for (KafkaCommittable transaction : latest) {
                while (System.nanoTime() - deadline < 0
                        && describe(admin, transaction).state() == TransactionState.PREPARE_COMMIT) {
                    LockSupport.parkNanos(PAUSE.toNanos());
                }
            }
        } catch (KafkaException | FailureException unknown) {
            LOG.debug("Did not see the last commit complete. It does so all the same.", unknown);
        }
    }
}
