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
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import loadcast.connectors.format.Decoding;
import loadcast.core.UsageException;
import loadcast.replay.trace.SkippedRows.Reason;
import loadcast.replay.trace.csv.CsvTraces;
import loadcast.replay.trace.messages.MessageFile;
import loadcast.replay.trace.messages.MessageLayout;

/** Hands a file, or a part of one, to the format that its first lines call for. A pipe will do as a file. */
record FileSource(TraceFile file, FileParts parts, int part, CsvTraces csv, Decoding decoding) implements Source {
    private static final int HEAD_LINES = 200;
    private static final int MAX_HEAD_BYTES = 8 << 20;
    /** The signatures of zip and xlsx, xls, Parquet, bzip2, xz, zstd and tar. */
    private static final Pattern PACKED = Pattern.compile(
            "(?s)PK\\x03\\x04|\\xd0\\xcf\\x11\\xe0|PAR1|BZh\\d1AY|\\xfd7zXZ|\\x28\\xb5\\x2f\\xfd|.{257}ustar[ \\x00]");

    static Stream<FileSource> partsOf(TraceFile file, long partBytes, CsvTraces csv, Decoding decoding) {
        FileParts parts = new FileParts(file, csv.readsByPosition() ? Long.MAX_VALUE : partBytes);
        return IntStream.range(0, parts.count()).mapToObj(part -> new FileSource(file, parts, part, csv, decoding));
    }

    @Override
    public long bytes() {
        return parts.bytes(part);
    }

    @Override
    public void readInto(Intake intake) {
        try (InputStream in = parts.count() == 1 ? file.open(intake::consumed) : parts.open(part, intake::consumed)) {
            byte[] head = part == 0 ? head(in) : headOfFile();
            if (PACKED.matcher(new String(head, 0, Math.min(head.length, 512), ISO_8859_1))
                    .lookingAt()) {
                throw new NotATraceException("it is an archive or a workbook. Unpack it, or save it as CSV");
            }
            InputStream lines = part == 0 ? new SequenceInputStream(new ByteArrayInputStream(head), in) : in;
            FileText text = new FileText(file, head, lines, part == 0, () -> parts.linesBefore(part));
            MessageLayout layout = MessageLayout.of(head, decoding.format());
            if (layout == MessageLayout.NONE) {
                csv.read(text, intake);
            } else {
                new MessageFile(text, decoding, intake).read(layout);
            }
        } catch (NotATraceException e) {
            if (!file.inFolder() || parts.count() > 1) {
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

    private byte[] headOfFile() throws IOException {
        try (InputStream in = file.open(bytes -> {})) {
            return head(in);
        }
    }

    /** Enough to tell the layout by. */
    private static byte[] head(InputStream in) throws IOException {
        ByteArrayOutputStream head = new ByteArrayOutputStream();
        int lineFeeds = 0;
        int returns = 0;
        byte[] piece;
        do {
            piece = in.readNBytes(1 << 13);
            head.write(piece);
            for (byte b : piece) {
                lineFeeds += b == '\n' ? 1 : 0;
                returns += b == '\r' ? 1 : 0;
            }
        } while (piece.length > 0 && Math.max(lineFeeds, returns) <= HEAD_LINES && head.size() < MAX_HEAD_BYTES);
        return head.toByteArray();
    }
}
