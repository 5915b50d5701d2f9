package loadcast.replay.trace.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import loadcast.core.UsageException;
import loadcast.replay.trace.TraceFile;
import loadcast.replay.trace.csv.CsvOptions.DateOrder;
import loadcast.replay.trace.csv.CsvOptions.Decimal;
import loadcast.replay.trace.csv.Layout.Measure;
import org.jspecify.annotations.Nullable;

/** Makes the parsers for one file's times and numbers. What one cell leaves open, another in the file may settle. */
record FileCells(TraceFile file, Dialect dialect, Layout layout, CsvOptions options, Supplier<String> place) {
    Numbers numbers() {
        List<Integer> columns = layout.measures.stream().map(Measure::column).toList();
        Decimal known = options.decimal != null ? options.decimal : inSample(columns, Numbers::markShownBy);
        return new Numbers(known, cell -> {
            Decimal found = inFile(columns, Numbers::markShownBy);
            if (found == null) {
                throw new UsageException(place.get() + ": the comma in " + Row.quote(cell) + " may mark decimals or"
                        + " thousands. Give --decimal comma for decimals, or --decimal point for thousands.");
            }
            return found;
        });
    }

    ToLongFunction<Row> times() {
        return switch (layout.clock) {
            case CALENDAR -> calendar();
            case TASK_SPAN ->
                row -> {
                    long micros = TimeCells.whole(row, layout.timeColumns.get(0));
                    return micros == TimeCells.UNREADABLE ? micros : micros / 1_000;
                };
            case POSITION -> {
                long step =
                        Objects.requireNonNullElse(layout.step, Duration.ZERO).toMillis();
                long[] rows = {0};
                yield row -> step * rows[0]++;
            }
        };
    }

    private ToLongFunction<Row> calendar() {
        int column = layout.timeColumns.get(0);
        Dates dates = new Dates(options, () -> {
            DateOrder found = inFile(List.of(column), Day::orderShownBy);
            if (found == null) {
                throw new UsageException(place.get() + ": the date may start with the day or the month, and no other"
                        + " in the file tells which. Give --date-order dmy or --date-order mdy.");
            }
            return found;
        });
        int clock = layout.timeColumns.get(layout.timeColumns.size() - 1);
        dates.defaultZone(layout.header.isEmpty() ? null : ColumnNames.zone(layout.header.get(clock)));
        if (clock == column) {
            return TimeCells.of(column, layout.cells(column), dates);
        }
        return row -> row.isEmpty(clock) ? TimeCells.UNREADABLE : dates.parse(row.text(column) + " " + row.text(clock));
    }

    private <T> @Nullable T inSample(List<Integer> columns, Function<String, @Nullable T> verdict) {
        return layout.sample.stream()
                .flatMap(line -> columns.stream().map(line::cell))
                .map(verdict)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Reads ahead through a second opening of the file, until a cell gives a verdict. */
    private <T> @Nullable T inFile(List<Integer> columns, Function<String, @Nullable T> verdict) {
        if (!file.canReopen()) {
            return inSample(columns, verdict);
        }
        try (CsvReader<Row> rows = dialect.rows(file.open(bytes -> {}), new boolean[0])) {
            for (Row row : rows) {
                for (int column : row.line() > layout.headerLine ? columns : List.<Integer>of()) {
                    T found = verdict.apply(row.text(column));
                    if (found != null) {
                        return found;
                    }
                }
            }
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
