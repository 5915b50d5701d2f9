package loadcast.core.cli;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.IDefaultValueProvider;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.Spec;

/** Options from a properties file. The command line overrides it, and a command passes over the others' options. */
public final class ConfigFile implements IDefaultValueProvider {
    private final Map<String, String> values = new HashMap<>();

    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    private CommandSpec root;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "Read options from FILE, one a line: horizon = 24")
    void read(Path file) {
        Set<String> seen = new HashSet<>();
        @SuppressWarnings("serial")
        Properties properties = new Properties() {
            @Override
            public synchronized @Nullable Object put(Object key, Object value) {
                // It may be a piece of a secret, and is not repeated.
                if (!isOption(key)
                        && (value.toString().isBlank() || !key.toString().matches("[A-Za-z._-]+"))) {
                    throw wrong(file + " has a line that is no option. Write lines such as 'horizon = 24'.");
                }
                if (!seen.add(option(key))) {
                    throw wrong(
                            "'" + key + "' stands twice in " + file + ". Keep one, or use the command line for both.");
                }
                return super.put(key, value);
            }
        };
        try {
            PropertiesFile.load(file, properties);
        } catch (NoSuchFileException missing) {
            throw wrong("--config " + file + " does not exist. Check the path.");
        } catch (IOException | IllegalArgumentException unreadable) {
            throw wrong("Cannot read --config " + file + " (" + unreadable + "). Give a text file in UTF-8.");
        }
        for (String key : properties.stringPropertyNames()) {
            if (!isOption(key)) {
                throw wrong("Unknown option '" + key + "' in " + file + ". Write lines such as 'horizon = 24'.");
            }
            // Picocli would expand ${...}, which is meant for a config provider of Kafka's.
            values.put(option(key), properties.getProperty(key, "").strip().replace("${", "$${"));
        }
    }

    private static String option(Object key) {
        return key.toString().replaceFirst("^-*", "--");
    }

    private boolean isOption(Object key) {
        return Stream.concat(Stream.of(root.commandLine()), root.subcommands().values().stream())
                .anyMatch(command -> command.getCommandSpec().optionsMap().containsKey(option(key)));
    }

    @Override
    public @Nullable String defaultValue(ArgSpec argument) {
        if (argument instanceof OptionSpec option) {
            for (String name : option.names()) {
                if (values.containsKey(name)) {
                    return values.get(name);
                }
            }
        }
        return null;
    }

    private ParameterException wrong(String message) {
        return new ParameterException(root.commandLine(), message);
    }
}
