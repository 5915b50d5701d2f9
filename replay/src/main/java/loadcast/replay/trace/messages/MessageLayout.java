package loadcast.replay.trace.messages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.regex.Pattern;
import loadcast.connectors.format.Format;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** How a file holds messages, told from its first lines. */
public enum MessageLayout {
    NONE,
    LINES,
    DOCUMENT;

    private static final int HEAD_BYTES = 1 << 14;
    private static final Pattern DOCUMENT_START =
            Pattern.compile("\\s*+(?:(?://|```).*+\\s*+)?(\\[\\s*+\\{|\\{[ \\t]*+[\\r\\n])");
    private static final Pattern ESCAPE = Pattern.compile("\\\\[, =]");
    private static final Pattern LINE_PROTOCOL =
            Pattern.compile("[^ ,]++(?:,[^ ,=]++=[^ ,]++)*+ [^ ,=]++=[-+.\\d\"tTfF]");

    public static MessageLayout of(byte[] head, Format format) throws IOException {
        if (format == Format.CSV) {
            return NONE;
        }
        String text = new String(asUtf8(new ByteArrayInputStream(head)).readNBytes(HEAD_BYTES), UTF_8);
        if (DOCUMENT_START.matcher(text).lookingAt()) {
            return DOCUMENT;
        }
        if (format != Format.AUTO) {
            return LINES;
        }
        List<String> lines = text.indexOf('{') < 0 && text.indexOf('=') < 0
                ? List.of()
                : text.lines()
                        .map(String::strip)
                        .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                        .toList();
        long messages = lines.stream().filter(MessageLayout::isMessage).count();
        return messages > 0 && (2 * messages >= lines.size() || isMessage(lines.get(0))) ? LINES : NONE;
    }

    private static boolean isMessage(String line) {
        return (line.startsWith("{") && line.substring(1).stripLeading().startsWith("\""))
                || LINE_PROTOCOL.matcher(ESCAPE.matcher(line).replaceAll("_")).lookingAt();
    }

    Messages open(InputStream in) throws IOException {
        return this == DOCUMENT ? new JsonDocument(in) : new MessageLines(asUtf8(in));
    }

    /** PowerShell saves what a consumer prints as UTF-16. */
    private static InputStream asUtf8(InputStream in) throws IOException {
        BOMInputStream text = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE)
                .get();
        return !text.hasBOM() || text.hasBOM(ByteOrderMark.UTF_8)
                ? text
                : ReaderInputStream.builder()
                        .setReader(new InputStreamReader(text, text.getBOMCharsetName()))
                        .setCharset(UTF_8)
                        .get();
    }
}
