package loadcast.app.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import loadcast.core.FailureException;
import loadcast.core.UsageException;

/** Where a report goes. It replaces an earlier report there, and touches no other file. */
public final class ReportFolder {
    private static final Page PAGE = new Page();
    private static final List<ReportFile> FILES =
            Stream.<ReportFile>concat(Sheets.ALL.stream(), Stream.of(PAGE)).toList();

    private final Path folder;

    private ReportFolder(Path folder) {
        this.folder = folder;
    }

    /** Checks that a report can go there, so that no long run is lost to a wrong name. It creates nothing yet. */
    public static ReportFolder claim(Path folder) {
        Path existing = folder.toAbsolutePath();
        while (!Files.exists(existing, NOFOLLOW_LINKS) && existing.getParent() != null) {
            existing = existing.getParent();
        }
        if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
            throw new UsageException("Cannot write a report in " + folder + ": " + existing + " is not a "
                    + (Files.isDirectory(existing) ? "writable " : "") + "folder. Give --out another.");
        }
        ReportFolder claimed = new ReportFolder(folder);
        claimed.refuseOthersFiles();
        return claimed;
    }

    private void refuseOthersFiles() {
        for (ReportFile file : FILES) {
            Path path = folder.resolve(file.name());
            if (Files.exists(path, NOFOLLOW_LINKS) && !isOurs(path, file)) {
                throw new UsageException(path + " is not from an earlier report, and would be overwritten. "
                        + "Move it, or give --out another folder.");
            }
        }
    }

    private static boolean isOurs(Path path, ReportFile file) {
        if (!Files.isRegularFile(path, NOFOLLOW_LINKS)) {
            return false;
        }
        byte[] signature = file.signature().getBytes(UTF_8);
        try (InputStream in = Files.newInputStream(path)) {
            return Arrays.equals(in.readNBytes(signature.length), signature);
        } catch (IOException unreadable) {
            return false;
        }
    }

    /** Returns the page. An earlier report stays whole until all of the new one is written. */
    public Path write(Report report) {
        try {
            Files.createDirectories(folder);
            Path draft = Files.createTempDirectory(folder, ".draft");
            try {
                FILES.parallelStream().forEach(file -> write(report, file, draft.resolve(file.name())));
                refuseOthersFiles();
                for (ReportFile file : FILES) {
                    Files.move(draft.resolve(file.name()), folder.resolve(file.name()), StandardCopyOption.ATOMIC_MOVE);
                }
            } finally {
                for (ReportFile file : FILES) {
                    Files.deleteIfExists(draft.resolve(file.name()));
                }
                Files.delete(draft);
            }
            return folder.resolve(PAGE.name());
        } catch (IOException | UncheckedIOException failure) {
            throw new FailureException(
                    "Cannot write the report in " + folder + " (" + failure.getMessage()
                            + "). Make room, or give --out another folder.",
                    failure);
        }
    }

    private static void write(Report report, ReportFile file, Path path) {
        // Unlike Files.newBufferedWriter, this does not fail on a name with half a surrogate pair.
        try (Writer out = new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(path), UTF_8))) {
            file.write(report, out);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
