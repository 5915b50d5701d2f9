package loadcast.replay.trace.csv;

import de.siegmar.fastcsv.reader.CsvParseException;
import java.util.Comparator;
import java.util.Locale;
import loadcast.core.UsageException;
import loadcast.replay.trace.FileText;
import loadcast.replay.trace.Intake;
import loadcast.replay.trace.SkippedRows;
import loadcast.replay.trace.SkippedRows.Reason;
import loadcast.replay.trace.TraceFile;

/** Goes through one file whose layout is known, and gives up if most of it cannot be read. */
final class CsvFile {
    /** After so many bad rows there is no need to wait for the end of a file that is nearly all bad. */
    private static final int PATIENCE = 100_000;

    private final FileText text;
    private final TraceFile file;
    private final long headerLine;
    private final Dialect dialect;
    private final Layout layout;
    private final Intake intake;
    private final Targets targets;
    private final RowReader reader;
    private final boolean[] unwanted;
    private long line;
    private long good;
    private long bad;

    CsvFile(FileText text, Dialect dialect, Layout layout, CsvOptions options, Intake intake) {
        this.text = text;
        file = text.file();
        headerLine = text.startsFile() ? layout.headerLine : 0;
        this.dialect = dialect;
        this.layout = layout;
        this.intake = intake;
        targets = new Targets(layout, intake, file.machine());
        unwanted = layout.unwanted(targets.selected());
        reader = new RowReader(layout, new FileCells(file, dialect, layout, options, this::place), targets, intake);
    }

    void read(SeriesOwners owners) {
        intake.locateBy(this::place);
        if (layout.step != null) {
            intake.declareStep(layout.step);
        }
        if (layout.machineColumn == Layout.NONE
                && layout.measures.get(0).machine() == null
                && intake.machine(file.machine()) == null) {
            return;
        }
        try {
            read(dialect.rows(text.in(), unwanted), true);
        } catch (CsvParseException e) {
            throw new UsageException(
                    place() + ": after this line, a quote is never closed or a cell is over "
                            + (Dialect.MAX_CELL_CHARS >> 20) + " million characters long. Correct or remove that row.",
                    e);
        }
        if (bad > good) {
            throw mostlyUnreadable();
        }
        owners.claim(file, targets.ofFixedMachines(), reader.firstTime, reader.lastTime);
    }

    private void read(Iterable<Row> rows, boolean recover) {
        for (Row row : rows) {
            line = row.line();
            String swallowed = row.swallowed();
            if (swallowed != null && line > headerLine) {
                long lost = recover ? 1 : swallowed.lines().count();
                intake.skip(Reason.MALFORMED, lost, null, () -> "a quote is not closed");
                bad += lost;
                if (recover) {
                    read(dialect.rows(swallowed, unwanted, line - 1), false);
                }
            } else if (line > headerLine && !row.isEmpty()) {
                if (reader.read(row)) {
                    good++;
                } else if (++bad > PATIENCE && bad > 10 * good) {
                    throw mostlyUnreadable();
                }
            }
        }
    }

    private String place() {
        return file.path() + ":" + (text.linesBefore().getAsLong() + line);
    }

    private UsageException mostlyUnreadable() {
        SkippedRows skipped = intake.skipped();
        String cause = skipped.examples().stream()
                .max(Comparator.comparing(example -> skipped.byReason().getOrDefault(example.reason(), 0L)))
                .map(Object::toString)
                .orElse(file.path().toString());
        return new UsageException(String.format(
                Locale.ROOT,
                "%s. %,d of %,d rows cannot be read: correct them, or see docs/traces.md for the layouts.",
                cause,
                bad,
                bad + good));
    }
}
