package loadcast.core.cli;

import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The rules of every command line, and its answer to wrong usage. */
public final class Parsing {
    private Parsing() {}

    /** @param config a mixin of {@code command} */
    public static CommandLine of(Object command, ConfigFile config) {
        return new CommandLine(command)
                .setDefaultValueProvider(config)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
    }

    /** One line, with the fix. */
    public static String explain(ParameterException wrong) {
        String fix = "See '" + wrong.getCommandLine().getCommandSpec().qualifiedName() + " --help'.";
        if (wrong instanceof UnmatchedArgumentException unmatched
                && !unmatched.getSuggestions().isEmpty()) {
            fix = "Did you mean " + unmatched.getSuggestions().get(0) + "? " + fix;
        }
        return withoutSecrets(wrong).replaceFirst("\\.?$", ". ") + fix;
    }

    /** What follows a mistyped option may be a token or a password, so only the first stray word is repeated. */
    private static String withoutSecrets(ParameterException wrong) {
        String message = String.valueOf(wrong.getMessage());
        if (wrong instanceof UnmatchedArgumentException unmatched) {
            String first = unmatched.getUnmatched().get(0).replaceFirst("(?s)=.*", "");
            message = "Unknown " + (unmatched.isUnknownOption() ? "option" : "argument") + " '" + first + "'";
        }
        // An option that lacks its value is followed by another, with its own.
        return message.replaceFirst("(?s)(but found '[^=]*)=.*", "$1'").replaceAll("://\\S*@", "://");
    }

    /** The answer to {@code --version}, from the manifest of the jar that holds {@code main}. */
    public static String[] version(Class<?> main) {
        return new String[] {"loadcast " + main.getPackage().getImplementationVersion()};
    }
}
