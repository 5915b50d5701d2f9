package loadcast.app.cli;

import java.io.PrintWriter;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** A table for the terminal: names on the left of their columns, and figures on the right. */
public final class TextTable {
    private final int nameColumns;
    private final List<List<String>> rows = new ArrayList<>();

    public TextTable(int nameColumns, String... headings) {
        this.nameColumns = nameColumns;
        add(headings);
    }

    public void add(String... cells) {
        // A name is the sender's text, and must not steer the terminal.
        rows.add(Arrays.stream(cells)
                .map(cell -> cell.replaceAll("\\p{Cc}", "?"))
                .toList());
    }

    /** Four significant digits, for a figure in the sender's units; a dash if it is undefined. */
    public static String quantity(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value).round(new MathContext(4)).toString()
                : "-";
    }

    /** Three decimals; a dash if it is undefined. */
    public static String ratio(double value) {
        return Math.abs(value) < 1e4 ? String.format(Locale.ROOT, "%.3f", value) : quantity(value);
    }

    public void print(PrintWriter out) {
        int[] widths = new int[rows.get(0).size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> row.get(column).length())
                        .max()
                        .orElseThrow());
        for (List<String> row : rows) {
            List<String> padded = new ArrayList<>();
            for (int column = 0; column < widths.length; column++) {
                String gap = " ".repeat(widths[column] - row.get(column).length());
                padded.add(column < nameColumns ? row.get(column) + gap : gap + row.get(column));
            }
            out.println(String.join("  ", padded));
        }
        out.flush();
    }
}
