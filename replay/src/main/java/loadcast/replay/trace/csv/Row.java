package loadcast.replay.trace.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The row that FastCSV has just parsed. It keeps the wanted cells, trimmed, and is used again for the next row. */
final class Row extends CsvCallbackHandler<Row> {
    static final int MAX_COLUMNS = 200_000;
    static final String NOT_UTF_8 = " is not UTF-8; give --encoding, such as windows-1252";
    private static final int QUOTED_LENGTH = 60;

    private final boolean[] unwanted;
    private final char separator;
    private final long linesBefore;
    private char[] chars = new char[256];
    private int[] ends = new int[32];
    private int size;
    private int length;
    private boolean overflows;
    private long line;
    private @Nullable String swallowed;

    /** @param unwanted one for each column of the layout; empty while that is unknown */
    Row(boolean[] unwanted, char separator, long linesBefore) {
        this.unwanted = unwanted;
        this.separator = separator;
        this.linesBefore = linesBefore;
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = linesBefore + startingLine;
        size = 0;
        length = 0;
        overflows = false;
        swallowed = null;
    }

    @Override
    protected void addField(char[] buffer, int offset, int count, boolean quoted) {
        if (size + 1 == ends.length) {
            if (size >= MAX_COLUMNS) {
                overflows = true;
                return;
            }
            ends = Arrays.copyOf(ends, Math.min(MAX_COLUMNS + 1, 2 * ends.length));
        }
        if (quoted) {
            noteSwallowedRows(buffer, offset, offset + count);
        }
        if (size >= unwanted.length || !unwanted[size]) {
            keep(buffer, offset, offset + count);
        }
        ends[++size] = length;
    }

    private void keep(char[] buffer, int start, int end) {
        while (start < end && isBlank(buffer[start])) {
            start++;
        }
        while (start < end && isBlank(buffer[end - 1])) {
            end--;
        }
        if (length + end - start > chars.length) {
            chars = Arrays.copyOf(chars, 2 * (length + end - start));
        }
        System.arraycopy(buffer, start, chars, length, end - start);
        length += end - start;
    }

    private static boolean isBlank(char c) {
        return c <= ' ' || (c >= '\u00a0' && (Character.isSpaceChar(c) || c == '\ufeff'));
    }

    /** A stray quote makes one cell of the rows that follow. */
    private void noteSwallowedRows(char[] buffer, int start, int end) {
        while (start < end && buffer[start] != '\n' && buffer[start] != '\r') {
            start++;
        }
        int separators = 0;
        for (int i = start; i < end; i++) {
            separators += buffer[i] == separator ? 1 : 0;
        }
        if (separators >= Math.max(1, unwanted.length - 1)) {
            swallowed = new String(buffer, start, end - start);
        }
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return size;
    }

    @Override
    protected void setComment(char[] buffer, int offset, int count) {}

    @Override
    protected void setEmpty() {}

    @Override
    protected Row buildRecord() {
        return this;
    }

    long line() {
        return line;
    }

    int size() {
        return size;
    }

    /** Whether no wanted cell has anything in it. */
    boolean isEmpty() {
        return length == 0;
    }

    boolean isEmpty(int column) {
        return start(column) == end(column);
    }

    /** Whether anything stands in this column or a later one. */
    boolean reaches(int column) {
        return overflows || start(column) < length;
    }

    /** The text after an unclosed quote, from the end of this row's own line. */
    @Nullable
    String swallowed() {
        return swallowed;
    }

    char[] chars() {
        return chars;
    }

    /** A column past the end of the row is empty. */
    int start(int column) {
        return ends[Math.min(column, size)];
    }

    int end(int column) {
        return start(column + 1);
    }

    String text(int column) {
        return new String(chars, start(column), end(column) - start(column));
    }

    char[] copy(int column) {
        return Arrays.copyOfRange(chars, start(column), end(column));
    }

    boolean holds(int column, char[] text) {
        return Arrays.equals(chars, start(column), end(column), text, 0, text.length);
    }

    List<String> texts() {
        return IntStream.range(0, size).mapToObj(this::text).toList();
    }

    /** A cell as a message shows it: short, and with nothing that a terminal would act on. */
    static String quote(String text) {
        String start = text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text;
        return "'" + start.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]", " ") + "'";
    }
}
