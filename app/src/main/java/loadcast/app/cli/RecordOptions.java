package loadcast.app.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Where a command that ends writes its records, if anywhere. */
public final class RecordOptions {
    static final Path STANDARD_OUTPUT = Path.of("-");

    @Option(names = "--forecasts", paramLabel = "FILE|-", description = "Write every forecast, one a line.")
    private @Nullable Path forecasts;

    @Option(names = "--scores", paramLabel = "FILE|-", description = "Write every rolling score, one a line.")
    private @Nullable Path scores;

    public boolean isAsked() {
        return forecasts != null || scores != null;
    }

    /** Creates the files, so call it once the input is known to be good. */
    public RecordFiles open() {
        return new RecordFiles(forecasts, scores);
    }

    /** Where the command's table goes: standard output, unless records do. */
    public PrintWriter tableWriter(CommandLine command) {
        return STANDARD_OUTPUT.equals(forecasts) || STANDARD_OUTPUT.equals(scores)
                ? command.getErr()
                : command.getOut();
    }
}
