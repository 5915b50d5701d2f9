package loadcast.connectors.kafka;

import java.time.Duration;
import java.util.Collection;
import java.util.Properties;
import java.util.Set;
import loadcast.core.FailureException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** What the job must be allowed to do. It is checked at the start, since a running job waits for any refusal to pass. */
record JobAccess(Topics topics, String group, Delivery delivery) {
    /** A denial comes at once. Only a coordinator that is still being set up takes longer. */
    private static final Duration GROUP_PATIENCE = Duration.ofSeconds(2);

    private static final Duration COORDINATOR_PATIENCE = Duration.ofSeconds(45);

    /** Every transactional id starts with this, so that one ACL covers them. */
    String transactionPrefix() {
        return group + "-";
    }

    static void requireOutputs(Admin admin, Collection<String> names, Delivery delivery) {
        require(admin, names, AclOperation.WRITE, "Write");
        if (delivery == Delivery.EXACTLY_ONCE) {
            // The sink looks there for the transactions that a crash left open.
            require(admin, names, AclOperation.READ, "Read, for --delivery exactly-once,");
        }
    }

    static void requireRead(Admin admin, Collection<String> names) {
        require(admin, names, AclOperation.READ, "Read");
    }

    void checkGroup(Admin admin) {
        try {
            Refusals.await(admin.listConsumerGroupOffsets(
                            group, new ListConsumerGroupOffsetsOptions().timeoutMs((int) GROUP_PATIENCE.toMillis()))
                    .all());
        } catch (FailureException denied) {
            throw denial("Read", "consumer group '" + group + "'");
        } catch (KafkaException notDenied) {
            // The job can start without its coordinator.
        }
    }

    /** Starts as the sinks will, which tries the ACL, the timeout and the coordinator. */
    void checkTransactions(Brokers brokers) {
        if (delivery != Delivery.EXACTLY_ONCE) {
            return;
        }
        Properties properties = brokers.producerProperties();
        properties.setProperty(ProducerConfig.TRANSACTIONAL_ID_CONFIG, transactionPrefix() + "check");
        properties.setProperty(ProducerConfig.MAX_BLOCK_MS_CONFIG, Long.toString(COORDINATOR_PATIENCE.toMillis()));
        Producer<byte[], byte[]> producer = new KafkaProducer<>(properties);
        try {
            producer.initTransactions();
        } catch (TimeoutException silent) {
            throw new FailureException(
                    "Kafka has no transaction coordinator, which --delivery exactly-once needs. With fewer than three"
                            + " brokers, lower their transaction.state.log.replication.factor and"
                            + " transaction.state.log.min.isr.",
                    silent);
        } catch (KafkaException refused) {
            throw Refusals.isDenial(refused)
                    ? denial("Write", "the transactional ids with the prefix '" + transactionPrefix() + "'")
                    : Refusals.of(refused)
                            .orElseGet(() -> new FailureException(
                                    "Kafka refuses a transaction (" + refused.getMessage() + "). Check that it has"
                                            + " them, or leave out --delivery exactly-once.",
                                    refused));
        } finally {
            producer.close(Duration.ZERO);
        }
    }

    private static void require(Admin admin, Collection<String> names, AclOperation operation, String inWords) {
        admin.describeTopics(names, new DescribeTopicsOptions().includeAuthorizedOperations(true))
                .topicNameValues()
                .forEach((name, answer) -> {
                    Set<AclOperation> allowed;
                    try {
                        allowed = Refusals.await(answer).authorizedOperations();
                    } catch (UnknownTopicOrPartitionException mayComeBack) {
                        return;
                    } catch (FailureException refused) {
                        throw Refusals.isDenial(refused) ? denial(inWords, "topic '" + name + "'") : refused;
                    }
                    // Some services that speak Kafka's protocol do not tell.
                    if (allowed != null && !allowed.isEmpty() && !allowed.contains(operation)) {
                        throw denial(inWords, "topic '" + name + "'");
                    }
                });
    }

    static FailureException denial(String operation, String resource) {
        return new FailureException(
                "Kafka denies this user " + operation + " on " + resource + ". Grant it." + Refusals.SEE_ACLS);
    }
}
