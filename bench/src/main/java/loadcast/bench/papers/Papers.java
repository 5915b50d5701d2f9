package loadcast.bench.papers;

import static loadcast.core.UsageException.require;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import loadcast.bench.Programs;
import loadcast.core.FailureException;
import loadcast.core.model.ModelKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "papers", description = "The five papers' experiments, beside naive and auto. See docs/papers.md.")
public final class Papers implements Runnable {
    private static final List<String> ALL =
            List.of("plo-vmd-tcn-informer", "cnn-tcam-bigru", "som-attention-lstm", "gaf-cnn-lstm", "vmwpd");
    private static final int MOST = 1_000;

    @Parameters(paramLabel = "DATA", description = "The folder that holds bitbrains/, google/ and alibaba/.")
    private Path data = Path.of("");

    @Option(names = "--paper", split = ",", paramLabel = "MODEL", description = "Default: all five.")
    private List<String> names = ALL;

    @Option(names = "--seeds", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
    private int seeds = 3;

    @Option(
            names = "--effort",
            paramLabel = "N",
            description = "Multiplies epochs, searches and Bitbrains' slots. Default: ${DEFAULT-VALUE}.")
    private int effort = 1;

    @Option(names = "--parallelism", paramLabel = "N", description = "Cells at a time. Default: the cores.")
    private int parallelism = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--results",
            paramLabel = "DIR",
            description = "Keeps finished cells and the tables. Default: bench/target/papers.")
    private @Nullable Path folder;

    @Option(names = "--page", paramLabel = "FILE", description = "Also rewrite the tables in this page of the manual.")
    private @Nullable Path page;

    @Override
    public void run() {
        for (String name : names) {
            require(ALL.contains(name), "Unknown --paper '" + name + "'. Choose from: " + String.join(", ", ALL) + ".");
        }
        require(
                IntStream.of(seeds, effort, parallelism).allMatch(count -> count >= 1 && count <= MOST),
                "--seeds, --effort and --parallelism must each be from 1 to " + MOST + ".");
        require(page == null || Files.isWritable(page), "Cannot write --page " + page + ". Name docs/papers.md.");
        Experiments experiments = new Experiments(new Traces(data), effort);
        List<Paper> papers = names.stream()
                .distinct()
                .map(ModelKind::named)
                .map(experiments::of)
                .toList();
        Results results = new Results(folder != null ? folder : Programs.root().resolve("bench/target/papers"));
        // Seed by seed, so that a run that is cut short has whole tables for fewer seeds.
        List<Cell> cells = IntStream.rangeClosed(1, seeds)
                .boxed()
                .flatMap(seed -> papers.stream().flatMap(paper -> paper.cells(seed).stream()))
                .toList();
        results.complete(cells, parallelism);
        for (Paper paper : papers) {
            Report report = new Report(paper, seeds, results);
            report.print();
            write(paper.model().id(), report.markdown(), results.folder());
        }
    }

    private void write(String name, String tables, Path results) {
        try {
            Files.writeString(results.resolve(name + ".md"), tables);
            if (page != null) {
                Files.writeString(page, withTables(Files.readString(page), name, tables));
            }
        } catch (IOException e) {
            throw new FailureException("Cannot write the tables of " + name + ": " + e.getMessage(), e);
        }
    }

    /** Replaces what stands between a paper's two markers. */
    static String withTables(String page, String name, String tables) {
        String opening = "<!-- tables of " + name + " -->\n";
        String closing = "\n<!-- end of tables -->";
        int start = page.indexOf(opening);
        int end = start < 0 ? -1 : page.indexOf(closing, start);
        require(end >= 0, "--page lacks the lines " + opening.strip() + " and " + closing.strip() + ". Add them.");
        return page.substring(0, start) + opening + "\n" + tables + page.substring(end);
    }
}
