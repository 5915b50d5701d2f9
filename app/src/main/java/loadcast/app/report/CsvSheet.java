package loadcast.app.report;

import com.fasterxml.jackson.core.io.NumberOutput;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/** One CSV file of the report. */
record CsvSheet(String name, String header, BiConsumer<Report, Rows> rows) implements ReportFile {
    private static final Pattern FORMULA = Pattern.compile("[\\t\\r\\n]|\\s*[-=+@]");

    interface Rows {
        /** Each cell is text, a number, or an array of doubles that fills several. */
        void add(Object... cells);
    }

    @Override
    public String signature() {
        return header + "\n";
    }

    @Override
    public void write(Report report, Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        csv.writeRecord(List.of(header.split(",")));
        rows.accept(report, cells -> {
            CsvWriter.CsvWriterRecord row = csv.writeRecord();
            for (Object cell : cells) {
                if (cell instanceof double[] several) {
                    for (double value : several) {
                        row.writeField(number(value));
                    }
                } else if (cell instanceof Double value) {
                    row.writeField(number(value));
                } else {
                    row.writeField(cell instanceof String name ? text(name) : cell.toString());
                }
            }
            row.endRecord();
        });
        csv.flush();
    }

    /** An apostrophe keeps a spreadsheet from running a name as a formula. */
    private static String text(String name) {
        return FORMULA.matcher(name).lookingAt() ? "'" + name : name;
    }

    /** With a float's digits, which are all that the models have. Empty if undefined. */
    private static String number(double value) {
        if (!Double.isFinite(value)) {
            return "";
        }
        boolean fits = value == 0 || (Math.abs(value) > Float.MIN_NORMAL && Math.abs(value) < Float.MAX_VALUE);
        return fits ? NumberOutput.toString((float) value + 0f, true) : NumberOutput.toString(value, true);
    }
}
