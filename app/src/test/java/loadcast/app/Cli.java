package loadcast.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The result of a command, run in this process as {@link Main} runs it. */
public record Cli(int status, String out, String err) {

    /** Arguments may be strings, paths or arrays or lists of them. */
    public static Cli run(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Main.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(words(arguments));
        return new Cli(status, out.toString(), err.toString());
    }

    public static Cli succeed(Object... arguments) {
        Cli result = run(arguments);
        assertThat(result.status()).as(result.err()).isZero();
        return result;
    }

    /** The command in a JVM of its own, with one option for that JVM, and standard error joined to its output. */
    public static ProcessBuilder fork(String jvmOption, Object... arguments) {
        return new ProcessBuilder(words(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        "--add-modules=jdk.incubator.vector",
                        jvmOption,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        arguments))
                .redirectErrorStream(true);
    }

    public static String[] words(Object... arguments) {
        return Arrays.stream(arguments)
                .map(word -> word instanceof List<?> list ? list.toArray() : word)
                .flatMap(
                        word -> word instanceof Object[] more ? Arrays.stream(words(more)) : Stream.of(word.toString()))
                .toArray(String[]::new);
    }
}
