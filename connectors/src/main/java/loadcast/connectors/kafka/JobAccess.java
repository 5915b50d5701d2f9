package loadcast.connectors.kafka;

import java.io.Serializable;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import loadcast.core.FailureException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.DescribeTopicsOptions;
import org.apache.kafka.clients.admin.DescribeTransactionsOptions;
import org.apache.kafka.clients.admin.ListConsumerGroupOffsetsOptions;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TransactionalIdNotFoundException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** What the job must be allowed to do. Flink would take a missing ACL for a passing fault, and restart for ever. */
record JobAccess(Topics topics, String group, Delivery delivery) implements Serializable {
    /** A denial comes at once. Only a coordinator that is still being set up takes longer. */
    private static final Duration GROUP_PATIENCE = Duration.ofSeconds(2);

    private static final Duration COORDINATOR_PATIENCE = Duration.ofSeconds(45);

    /** Every transactional id starts with this, so that one ACL covers them. */
    String transactionPrefix() {
        return group + "-";
    }

    void checkTopics(Admin admin, Collection<String> inputs) {
        requireRead(admin, inputs);
        require(admin, topics.outputs(), AclOperation.WRITE, "Write");
        if (delivery == Delivery.EXACTLY_ONCE) {
            // The sink looks there for the transactions that a crash left open.
            require(admin, topics.outputs(), AclOperation.READ, "Read, for --delivery exactly-once,");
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

    void checkTransactions(Admin admin) {
        if (delivery != Delivery.EXACTLY_ONCE) {
            return;
        }
        try {
            Refusals.await(admin.describeTransactions(
                            List.of(transactionPrefix() + "check"),
                            new DescribeTransactionsOptions().timeoutMs((int) COORDINATOR_PATIENCE.toMillis()))
                    .all());
        } catch (TransactionalIdNotFoundException allowed) {
            // That is the coordinator's answer.
        } catch (FailureException denied) {
            throw denial("Write", "the transactional ids with the prefix '" + transactionPrefix() + "'");
        } catch (TimeoutException silent) {
            throw new FailureException(
                    "Kafka has no transaction coordinator, which --delivery exactly-once needs. With fewer than three"
                            + " brokers, lower their transaction.state.log.replication.factor and"
                            + " transaction.state.log.min.isr.",
                    silent);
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
