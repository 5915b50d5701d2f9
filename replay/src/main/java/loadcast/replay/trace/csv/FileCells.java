package loadcast.replay.trace.csv;

import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import loadcast.core.UsageException;
import loadcast.replay.trace.TraceFile;
import loadcast.replay.trace.csv.CsvOptions.DateOrder;
import loadcast.replay.trace.csv.CsvOptions.Decimal;
import loadcast.replay.trace.csv.Layout.Measure;
import org.jspecify.annotations.Nullable;

/** Makes the parsers for one file's times and numbers. What one cell leaves open, another in the file may settle. */
record FileCells(TraceFile file, Dialect dialect, Layout layout, CsvOptions options, Supplier<String> place) {
    private static final int CELLS_SEARCHED = 5_000;
    private static final int VOTES = 15;

    Numbers numbers() {
        List<Integer> columns = layout.measures.stream().map(Measure::column).toList();
        Decimal known = options.decimal != null ? options.decimal : inSample(columns, Numbers::markShownBy);
        // Spreadsheets write semicolons where the comma is the decimal mark, so there 1.234 may be a whole number.
        return new Numbers(known, dialect.separator() == ';', cell -> {
            Decimal found = inFile(columns, Numbers::markShownBy);
            if (found == null) {
                throw new UsageException(
                        place.get() + ": " + Row.quote(cell) + " may have decimals or thousands, and no other number"
                                + " in the file tells which. Give the decimal mark: --decimal point or --decimal comma.");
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
                List<Integer> series = layout.seriesColumns();
                Map<List<String>, Long> rows = new HashMap<>();
                yield row -> step * (rows.merge(series.stream().map(row::text).toList(), 1L, Long::sum) - 1);
            }
        };
    }

    private ToLongFunction<Row> calendar() {
        int column = layout.timeColumns.get(0);
        Dates dates = new Dates(options, date -> {
            DateOrder found = inFile(List.of(column), new DateClues()::orderAfter);
            if (found == null) {
                boolean hasShortYear = DateClues.mayStartWithYear(date);
                throw new UsageException(place.get() + ": " + Row.quote(date) + " may start with the day"
                        + (hasShortYear ? ", the month or the year" : " or the month")
                        + ", and no other date in the file tells which. Give --date-order "
                        + (hasShortYear ? "dmy, mdy or ymd." : "dmy or --date-order mdy."));
            }
            return found;
        });
        FileZone zone = new FileZone(layout, options, place);
        dates.defaultZone(zone);
        ToLongFunction<Row> times = calendar(column, dates);
        if (layout.zoneColumn == Layout.NONE) {
            return times;
        }
        return row -> {
            zone.moveTo(row);
            return times.applyAsLong(row);
        };
    }

    private ToLongFunction<Row> calendar(int column, Dates dates) {
        int clock = layout.timeColumns.get(layout.timeColumns.size() - 1);
        if (clock == column) {
            return TimeCells.of(column, layout, dates);
        }
        return row -> {
            String time = row.text(clock);
            String minutes = time.length() <= 2 ? ":00" : ""; // A column of hours.
            return time.isEmpty() ? TimeCells.UNREADABLE : dates.parse(row.text(column) + " " + time + minutes);
        };
    }

    /** By majority, so that one mistyped cell decides nothing. */
    private <T> @Nullable T inSample(List<Integer> columns, Function<String, @Nullable T> verdict) {
        return layout.sample.stream()
                .flatMap(line -> columns.stream().map(line::cell))
                .limit(CELLS_SEARCHED)
                .map(verdict)
                .filter(Objects::nonNull)
                .limit(VOTES)
                .collect(Collectors.groupingBy(vote -> vote, LinkedHashMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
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
