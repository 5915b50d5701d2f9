package loadcast.replay.trace.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.io.ByteArrayInputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The first rows of a file that are not empty, as one dialect reads them. */
record Head(Dialect dialect, List<Line> lines) {
    // Commas come last, since they may be decimal marks. Bitbrains has a semicolon and a tab between its cells.
    private static final List<Character> SEPARATORS = List.of(';', '\t', '|', ',');
    private static final int ROWS = 150;

    record Line(long number, List<String> cells) {
        String cell(int column) {
            return column < cells.size() ? cells.get(column) : "";
        }
    }

    /** One for each separator in the text, the likeliest first. */
    static List<Head> candidates(byte[] head, Charset encoding) {
        String text = new String(head, ISO_8859_1);
        List<Head> heads = new ArrayList<>();
        for (char separator : SEPARATORS) {
            if (separator == ',' || text.indexOf(separator) >= 0) {
                boolean padded = separator != '\t' && text.contains(separator + " \"");
                heads.add(read(head, new Dialect(separator, padded, encoding)));
            }
        }
        heads.sort(Comparator.comparingLong(Head::rowsOfUsualWidth).reversed());
        return heads;
    }

    private static Head read(byte[] head, Dialect dialect) {
        List<Line> lines = new ArrayList<>();
        try {
            for (Row row : dialect.rows(new ByteArrayInputStream(head), new boolean[0])) {
                if (!row.isEmpty()) {
                    lines.add(new Line(row.line(), row.texts()));
                }
                if (lines.size() == ROWS) {
                    break;
                }
            }
        } catch (CsvParseException ignored) {
            // The rows so far will do. Reading the whole file reports the fault.
        }
        return new Head(dialect, lines);
    }

    private long rowsOfUsualWidth() {
        return lines.stream()
                .map(line -> line.cells.size())
                .filter(width -> width > 1)
                .collect(Collectors.groupingBy(width -> width, Collectors.counting()))
                .values()
                .stream()
                .max(Comparator.naturalOrder())
                .orElse(0L);
    }

    /** Those from this index on. */
    List<Line> from(int index) {
        return index < lines.size() ? lines.subList(index, lines.size()) : Collections.emptyList();
    }
}
