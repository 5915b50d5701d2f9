package loadcast.connectors.kafka;

import static org.apache.commons.lang3.exception.ExceptionUtils.getRootCause;
import static org.apache.commons.lang3.exception.ExceptionUtils.getThrowableList;
import static org.apache.commons.lang3.exception.ExceptionUtils.indexOfType;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.security.UnrecoverableKeyException;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import loadcast.core.FailureException;
import loadcast.core.UsageException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupAuthorizationException;
import org.apache.kafka.common.errors.IllegalSaslStateException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.TransactionalIdAuthorizationException;
import org.apache.kafka.common.errors.UnsupportedSaslMechanismException;

/** Puts in words the failures of Kafka's clients that the user has to mend. */
public final class Refusals {
    private static final String WHERE = " in --kafka-config.";
    static final String SEE_ACLS = " docs/kafka.md lists the ACLs of each command.";

    private Refusals() {}

    /** The cause and the fix, if the failure comes from a login, a certificate, an ACL or a broker's limit. */
    public static Optional<FailureException> of(Throwable failure) {
        return getThrowableList(failure).stream()
                .flatMap(link -> explain(link).stream())
                .findFirst()
                .map(words -> new FailureException(words, failure));
    }

    private static Optional<String> explain(Throwable link) {
        if (link instanceof SslAuthenticationException) {
            return Optional.of(explainHandshake(link));
        }
        if (link instanceof AuthenticationException) {
            return Optional.of(explainLogin(link));
        }
        if (link instanceof AuthorizationException) {
            return Optional.of(explainAcl(link) + SEE_ACLS);
        }
        if (link instanceof KafkaException && words(link).contains("transaction.max.timeout.ms")) {
            return Optional.of("The broker allows less than the job's transaction timeout. Give its"
                    + " transaction.max.timeout.ms with --kafka-property transaction.timeout.ms=MILLIS.");
        }
        return Optional.empty();
    }

    private static String explainHandshake(Throwable failure) {
        String cause = words(getRootCause(failure));
        if (cause.contains("certification path") || cause.contains("trust anchor")) {
            return "Kafka's certificate is not trusted. Name a store that holds its authority, as"
                    + " ssl.truststore.location" + WHERE;
        }
        if (cause.contains("subject alternative") || cause.contains("No name matching")) {
            return "Kafka's certificate is for another host (" + cause + "). Use the name that is in the certificate,"
                    + " in --bootstrap-servers and in the broker's advertised.listeners.";
        }
        return "The TLS handshake with Kafka failed (" + cause + "). Check ssl.truststore.location and, if the broker"
                + " wants a client certificate, ssl.keystore.location" + WHERE;
    }

    private static String explainLogin(Throwable failure) {
        if (failure instanceof UnsupportedSaslMechanismException) {
            return words(failure) + ". Set sasl.mechanism to one of those" + WHERE;
        }
        if (failure instanceof IllegalSaslStateException) {
            return "Kafka expects no SASL login on this port. Check the port, and security.protocol" + WHERE;
        }
        return "Kafka refused the login (" + words(failure) + "). Check the user name and password of sasl.jaas.config"
                + WHERE;
    }

    private static String explainAcl(Throwable failure) {
        if (failure instanceof TopicAuthorizationException topics) {
            String names = String.join("', '", topics.unauthorizedTopics());
            return "Kafka denies this user " + (names.isEmpty() ? "a topic" : "topic '" + names + "'")
                    + ". Grant Read on a topic that it reads, and Write on one that it writes.";
        }
        if (failure instanceof GroupAuthorizationException group) {
            return "Kafka denies this user its consumer group"
                    + (group.groupId() == null ? "" : " '" + group.groupId() + "'") + ". Grant Read on that group.";
        }
        if (failure instanceof TransactionalIdAuthorizationException) {
            return "Kafka denies this user its transactions. Grant Write on the transactional ids that start with"
                    + " the --group-id and a hyphen.";
        }
        return "Kafka denies this user an operation (" + words(failure) + "). Grant it.";
    }

    /** Why a client could not even be made. */
    static UsageException ofSettings(KafkaException failure, Brokers brokers) {
        Throwable root = getRootCause(failure);
        String message;
        if (words(root).contains("bootstrap")) {
            message =
                    "Cannot use --bootstrap-servers '" + brokers + "'. Give HOST:PORT, with a host name that resolves.";
        } else if (root instanceof NoSuchFileException || root instanceof AccessDeniedException) {
            String key = words(root).equals(brokers.given().get("ssl.keystore.location")) ? "keystore" : "truststore";
            message = "The " + key + " " + words(root)
                    + (root instanceof NoSuchFileException ? " does not exist" : " may not be read") + ". Check ssl."
                    + key + ".location" + WHERE;
        } else if (root instanceof UnrecoverableKeyException
                || getThrowableList(failure).stream()
                        .anyMatch(link -> words(link).matches("(?i).*(key|trust) ?store.*"))) {
            message = "Cannot open a keystore or truststore ("
                    + words(Objects.requireNonNullElse(failure.getCause(), root)) + "). Check its"
                    + " password and its type (JKS, PKCS12 or PEM)" + WHERE;
        } else if (words(root).contains("'KafkaClient' entry")) {
            message = "security.protocol asks for SASL, but there is no login. Add sasl.jaas.config" + WHERE;
        } else if (words(root).contains("serviceName")) {
            message = "Kafka's default mechanism is Kerberos, which lacks its service name. Set sasl.mechanism, as to"
                    + " PLAIN or SCRAM-SHA-512, or else sasl.kerberos.service.name" + WHERE;
        } else {
            message = "Cannot set up a Kafka client (" + words(root) + "). Check the properties" + WHERE;
        }
        return new UsageException(message, failure);
    }

    /** Waits for an admin client's answer. Throws a refusal in words, and any other failure as Kafka has it. */
    static <T> T await(KafkaFuture<T> answer) {
        try {
            return answer.get();
        } catch (InterruptedException interrupted) {
            throw new InterruptException(interrupted);
        } catch (ExecutionException failed) {
            Optional<FailureException> refusal = of(failed);
            if (refusal.isPresent()) {
                throw refusal.get();
            }
            throw failed.getCause() instanceof KafkaException cause ? cause : new KafkaException(failed);
        }
    }

    /** Whether an ACL is at fault. */
    static boolean isDenial(Throwable failure) {
        return indexOfType(failure, AuthorizationException.class) >= 0;
    }

    private static String words(Throwable failure) {
        return Objects.toString(failure.getMessage(), failure.getClass().getSimpleName())
                .replaceAll("\\s+", " ");
    }
}
