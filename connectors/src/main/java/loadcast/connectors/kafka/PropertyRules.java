package loadcast.connectors.kafka;

import static java.util.Map.entry;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import loadcast.core.UsageException;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.JaasContext;

/** Checks the client properties that a user gives. No message repeats a value, since any may hold a secret. */
final class PropertyRules {
    private static final int MOST_TYPOS = 2;
    private static final Pattern NAME = Pattern.compile("[a-z][a-z0-9_-]*(\\.[A-Za-z0-9_-]+)+");
    private static final Pattern HOLDS_SECRET = Pattern.compile("(?i)(password|secret|jaas\\.config)\\s*=");
    private static final String JAAS_FORM = "Write it as: sasl.jaas.config=MODULE required username=\"NAME\""
            + " password=\"PASSWORD\"; on one line, or with a backslash at the end of each but the last.";

    /** Stock files have these, which only the serializers of a schema registry read. */
    private static final Pattern OF_A_REGISTRY = Pattern.compile("(schema\\.registry|(basic|bearer)\\.auth)\\..*");

    private static final Map<String, ConfigDef.Type> KNOWN = known();

    /** @param harmless the values that change nothing */
    private record Fixed(String why, String... harmless) {}

    private static final Fixed BYTES = new Fixed("loadcast reads and writes the bytes itself");
    private static final String ORDER = "a machine's records have to stay in one partition";
    private static final Map<String, Fixed> FIXED = Map.ofEntries(
            entry("key.serializer", BYTES),
            entry("value.serializer", BYTES),
            entry("key.deserializer", BYTES),
            entry("value.deserializer", BYTES),
            entry("bootstrap.servers", new Fixed("--bootstrap-servers sets it")),
            entry("group.id", new Fixed("--group-id sets it")),
            entry("auto.offset.reset", new Fixed("--starting-offsets sets it")),
            entry("transactional.id", new Fixed("--delivery exactly-once names its own transactions")),
            entry("transaction.two.phase.commit.enable", new Fixed("checkpoints commit the transactions", "false")),
            entry("enable.auto.commit", new Fixed("offsets would be committed before their results", "false")),
            entry("isolation.level", new Fixed("aborted records would be read", "read_committed")),
            entry("acks", new Fixed("records could be lost", "all", "-1")),
            entry("enable.idempotence", new Fixed("records could be reordered", "true")),
            entry("partitioner.class", new Fixed(ORDER)),
            entry("partitioner.ignore.keys", new Fixed(ORDER, "false")));

    /** The login as kcat takes it, or as it is left when a line of JAAS lacks its backslash. */
    private static final Set<String> STRAY_LOGIN = Set.of("sasl.username", "sasl.password", "username", "password");

    private PropertyRules() {}

    private static Map<String, ConfigDef.Type> known() {
        Map<String, ConfigDef.Type> types = new HashMap<>();
        for (ConfigDef client :
                List.of(AdminClientConfig.configDef(), ConsumerConfig.configDef(), ProducerConfig.configDef())) {
            client.configKeys().forEach((name, key) -> types.put(name, key.type));
        }
        types.put(InputPartitions.INTERVAL_PROPERTY, ConfigDef.Type.LONG);
        return Map.copyOf(types);
    }

    static boolean isSecret(String key) {
        return KNOWN.containsKey(key)
                ? KNOWN.get(key) == ConfigDef.Type.PASSWORD
                : key.matches("(?i).*(pass|secret|token|credential|key|auth|jaas).*(?<!\\.class)");
    }

    /** Whether the value only tells one of Kafka's config providers where the real one is. */
    static boolean isReference(String value) {
        return value.matches("\\$\\{[^}]+}");
    }

    /** Why loadcast cannot take this property, if it would break a promise. */
    static Optional<String> objection(String key, String value) {
        return Optional.ofNullable(FIXED.get(key))
                .filter(fixed -> !List.of(fixed.harmless()).contains(value.toLowerCase(Locale.ROOT)))
                .map(Fixed::why);
    }

    /** Whether the clients are as well off without it. */
    static boolean isNeedless(String key) {
        return FIXED.containsKey(key) || OF_A_REGISTRY.matcher(key).matches();
    }

    /** Refuses a property that is misspelt or malformed. A plug-in may know others, so they only warn. */
    static void check(String key, String value, String place, Consumer<String> warn) {
        if (STRAY_LOGIN.contains(key)) {
            throw new UsageException(place + " has '" + key + "', which is no property of Kafka's Java client. The"
                    + " login is in sasl.jaas.config. " + JAAS_FORM);
        }
        if (KNOWN.containsKey(key)) {
            UsageException.require(
                    isSecret(key) || !HOLDS_SECRET.matcher(value).find(),
                    place + " has another property inside the value of " + key + ". Give each one separately.");
        } else if (!key.startsWith("config.providers") && !isNeedless(key)) {
            nearest(key).ifPresent(meant -> {
                throw new UsageException(
                        place + " has the unknown property '" + key + "'. Did you mean " + meant + "?");
            });
            // It may be the rest of a secret, and Kafka logs the names that it does not use.
            UsageException.require(
                    NAME.matcher(key).matches() && !value.isEmpty(),
                    place + " has text that is not KEY=VALUE. To go on in the next line, end one with a backslash.");
            warn.accept(place + " has '" + key + "', which Kafka's clients do not know. Only a plug-in can use it.");
        }
    }

    private static Optional<String> nearest(String key) {
        String plain = key.toLowerCase(Locale.ROOT).replaceAll("[-_]", ".");
        LevenshteinDistance typos = LevenshteinDistance.getDefaultInstance();
        return KNOWN.keySet().stream()
                .sorted()
                .min(Comparator.comparing(name -> typos.apply(name, plain)))
                .filter(name -> typos.apply(name, plain) <= MOST_TYPOS);
    }

    /** Has Kafka read every value here, where its words can be kept from the logs. They quote what it cannot parse. */
    static void checkValues(Brokers brokers) {
        Map<String, ?> values;
        try {
            values = new AdminClientConfig(brokers.clientProperties()).values();
            new ConsumerConfig(brokers.consumerProperties());
            new ProducerConfig(brokers.producerProperties());
        } catch (KafkaException wrong) {
            String words = String.valueOf(wrong.getMessage())
                    .replaceFirst("(?s)^Invalid value .* for configuration ", "")
                    .replaceAll("\\s+", " ");
            throw new UsageException("Kafka's client refuses a property (" + words + "). "
                    + (words.contains("could not be found")
                            ? "Put the plug-in's jar on the class path, or correct"
                            : "Correct")
                    + " it in --kafka-config or --kafka-property.");
        }
        if (values.get(SaslConfigs.SASL_JAAS_CONFIG) != null) {
            try {
                JaasContext.loadClientContext(values);
            } catch (IllegalArgumentException | KafkaException unparsed) {
                throw new UsageException("Kafka cannot parse sasl.jaas.config, or forbids its module. " + JAAS_FORM);
            }
        }
    }
}
