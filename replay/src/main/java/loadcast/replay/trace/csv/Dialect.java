package loadcast.replay.trace.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvReader.CsvReaderBuilder;
import java.io.InputStream;
import java.nio.charset.Charset;

/** How a file's text is cut into cells. {@code paddedQuotes} allows {@code "a", "b"}, with a slower parser. */
record Dialect(char separator, boolean paddedQuotes, Charset encoding) {
    static final int MAX_CELL_CHARS = 1 << 23;

    CsvReader<Row> rows(InputStream in, boolean[] unwanted) {
        return builder().detectBomHeader(true).build(new Row(unwanted, separator, 0), in, encoding);
    }

    CsvReader<Row> rows(String text, boolean[] unwanted, long linesBefore) {
        return builder().build(new Row(unwanted, separator, linesBefore), text);
    }

    private CsvReaderBuilder builder() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .allowExtraFields(true)
                .allowMissingFields(true)
                .allowExtraCharsAfterClosingQuote(!paddedQuotes)
                .trimWhitespacesAroundQuotes(paddedQuotes)
                .maxBufferSize(MAX_CELL_CHARS);
    }
}
