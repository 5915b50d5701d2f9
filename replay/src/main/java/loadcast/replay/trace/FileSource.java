package loadcast.replay.trace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import java.util.zip.ZipException;
import loadcast.core.UsageException;
import loadcast.replay.trace.SkippedRows.Reason;
import loadcast.replay.trace.csv.CsvTraces;

/** Opens a file once, so that a pipe will do, and hands it to the format that its first lines call for. */
record FileSource(TraceFile file, CsvTraces csv) implements Source {
    private static final int HEAD_LINES = 200;
    private static final int MAX_HEAD_BYTES = 8 << 20;
    /** The signatures of zip and xlsx, xls, Parquet, bzip2, xz, zstd and tar. */
    private static final Pattern PACKED = Pattern.compile(
            "(?s)PK\\x03\\x04|\\xd0\\xcf\\x11\\xe0|PAR1|BZh\\d1AY|\\xfd7zXZ|\\x28\\xb5\\x2f\\xfd|.{257}ustar[ \\x00]");

    @Override
    public long bytes() {
        return file.path().toFile().length();
    }

    @Override
    public void readInto(Intake intake) {
        try (InputStream in = file.open(intake::consumed)) {
            byte[] head = head(in);
            if (PACKED.matcher(new String(head, 0, Math.min(head.length, 512), ISO_8859_1))
                    .lookingAt()) {
                throw new NotATraceException("it is an archive or a workbook. Unpack it, or save it as CSV");
            }
            csv.read(file, head, new SequenceInputStream(new ByteArrayInputStream(head), in), intake);
        } catch (NotATraceException e) {
            if (!file.inFolder()) {
                throw new UsageException("Cannot read " + file.path() + ": " + e.getMessage() + ".", e);
            }
            intake.locateBy(file.path()::toString);
            intake.skip(Reason.NOT_A_TRACE, null, () -> String.valueOf(e.getMessage()));
        } catch (IOException e) {
            throw unreadable(e);
        } catch (UncheckedIOException e) {
            throw unreadable(e.getCause() == null ? e : e.getCause());
        }
    }

    private UsageException unreadable(Exception cause) {
        return new UsageException(
                cause instanceof EOFException || cause instanceof ZipException
                        ? file.path() + " is a gzip file that is cut short or damaged. Fetch or compress it again."
                        : "Cannot read " + file.path() + ": " + cause.getMessage() + ". Check the file's permissions.",
                cause);
    }

    /** Enough to tell the layout by. It may end in the middle of a line. */
    private static byte[] head(InputStream in) throws IOException {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        int lineFeeds = 0;
        int returns = 0;
        byte[] part;
        do {
            part = in.readNBytes(1 << 13);
            head.write(part);
            for (byte b : part) {
                lineFeeds += b == '\n' ? 1 : 0;
                returns += b == '\r' ? 1 : 0;
            }
        } while (part.length > 0 && Math.max(lineFeeds, returns) <= HEAD_LINES && head.size() < MAX_HEAD_BYTES);
        return head.toByteArray();
    }
}
