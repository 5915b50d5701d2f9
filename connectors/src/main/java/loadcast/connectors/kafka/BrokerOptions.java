package loadcast.connectors.kafka;

import java.io.File;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import loadcast.core.UsageException;
import loadcast.core.cli.PropertiesFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IParameterPreprocessor;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** Where Kafka is and how to talk to it, for the commands that do not start their own. */
public final class BrokerOptions {
    @Option(
            names = "--bootstrap-servers",
            required = true,
            paramLabel = "HOST:PORT",
            description = "Kafka brokers, separated by commas.")
    private String bootstrapServers = "";

    @Option(
            names = "--kafka-config",
            paramLabel = "FILE",
            description = "Properties for every Kafka client, as Kafka's tools take them. The place for secrets.")
    private @Nullable Path file;

    @Option(
            names = "--kafka-property",
            paramLabel = "KEY=VALUE",
            converter = Assignment.Converter.class,
            preprocessor = Assignment.Strays.class,
            description = "One such property, which overrides the file's. Repeatable.")
    private List<Assignment> inline = new ArrayList<>();

    @Spec
    @SuppressWarnings("NullAway.Init")
    private CommandSpec spec;

    private record Assignment(String key, String value) {
        /** Refuses while parsing, before picocli can repeat a stray value as an unknown argument. */
        static final class Converter implements ITypeConverter<Assignment> {
            @Override
            public Assignment convert(String text) {
                String[] sides = text.split("=", 2);
                if (sides.length < 2 || (sides[1].isBlank() && PropertyRules.isSecret(sides[0].strip()))) {
                    throw new TypeConversionException("write KEY=VALUE as one word, in quotes if it has spaces");
                }
                return new Assignment(sides[0].strip(), sides[1].strip());
            }
        }

        /** The rest of a secret, or a second property, would be repeated as an unknown argument or a missing trace. */
        static final class Strays implements IParameterPreprocessor {
            @Override
            public boolean preprocess(
                    Stack<String> words, CommandSpec command, ArgSpec option, Map<String, Object> info) {
                if (words.size() > 1) {
                    String key = words.peek().split("=", 2)[0];
                    String next = words.get(words.size() - 2);
                    if (!next.startsWith("--")
                            && (next.contains("=") || PropertyRules.isSecret(key))
                            && !new File(next).exists()) {
                        throw new ParameterException(
                                command.commandLine(),
                                "--kafka-property is followed by a stray word. Repeat the option for each KEY=VALUE,"
                                        + " and quote one that has spaces");
                    }
                }
                return false;
            }
        }

        @Override
        public String toString() {
            return "a Kafka property";
        }
    }

    public Brokers brokers() {
        UsageException.require(
                !bootstrapServers.contains("@"),
                "--bootstrap-servers takes HOST:PORT alone. Give the login in --kafka-config.");
        Consumer<String> warn = spec.commandLine().getErr()::println;
        Map<String, String> given = new TreeMap<>();
        if (file != null) {
            Properties read = read(file);
            String place = "--kafka-config " + file;
            // As in Kafka's tools, the option overrides this line.
            read.remove("bootstrap.servers");
            for (String key : new TreeSet<>(read.stringPropertyNames())) {
                String value = read.getProperty(key, "").strip();
                PropertyRules.check(key, value, place, warn);
                // Other programs share the file, and may need the line.
                PropertyRules.objection(key, value)
                        .ifPresent(why -> warn.accept("Ignoring " + key + " in " + place + ": " + why + "."));
                given.put(key, value);
            }
        }
        for (Assignment property : inline) {
            PropertyRules.check(property.key(), property.value(), "--kafka-property", warn);
            PropertyRules.objection(property.key(), property.value()).ifPresent(why -> {
                throw new UsageException(
                        "--kafka-property cannot set " + property.key() + ": " + why + ". Leave it out.");
            });
            given.put(property.key(), property.value());
        }
        given.keySet().removeIf(PropertyRules::isNeedless);
        Brokers brokers = new Brokers(bootstrapServers, given);
        PropertyRules.checkValues(brokers);
        return brokers;
    }

    /** For a job that is submitted to a cluster, which keeps its arguments and shows them on its web page. */
    public void refuseInlineSecrets() {
        for (Assignment property : inline) {
            UsageException.require(
                    !PropertyRules.isSecret(property.key()) || PropertyRules.isReference(property.value()),
                    "--kafka-property " + property.key() + " is a secret, and Flink may log and show a job's arguments."
                            + " Put it in a file, and name that with --kafka-config.");
        }
    }

    private static Properties read(Path file) {
        // Whoever confuses the two options has given a property here.
        String place = "--kafka-config " + file.toString().replaceFirst("(?s)=.*", "=...");
        Properties properties = new Properties();
        try {
            PropertiesFile.load(file, properties);
        } catch (NoSuchFileException missing) {
            throw new UsageException(place + " does not exist. Check the path.");
        } catch (IOException | IllegalArgumentException unreadable) {
            throw new UsageException(
                    "Cannot read " + place + " (" + unreadable.getClass().getSimpleName()
                            + "). Give a readable properties file in UTF-8, with any backslash of a path doubled.");
        }
        return properties;
    }
}
