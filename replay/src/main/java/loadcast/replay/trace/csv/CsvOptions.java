package loadcast.replay.trace.csv;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import loadcast.core.Durations;
import loadcast.core.UsageException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** Options that settle what a CSV file leaves open. None is needed unless a message asks for it. */
public final class CsvOptions {
    enum DateOrder {
        DMY,
        MDY,
        YMD
    }

    enum Decimal {
        POINT,
        COMMA
    }

    enum Columns {
        METRICS,
        MACHINES
    }

    @Option(
            names = "--trace-zone",
            paramLabel = "ZONE",
            converter = Zones.class,
            description = "Zone of the trace's times that name none, such as Europe/Berlin. Default: UTC.")
    @Nullable
    ZoneId zone;

    @Option(
            names = "--date-order",
            paramLabel = "dmy|mdy|ymd",
            converter = DateOrders.class,
            description = "Whether 01/02/26 starts with the day, the month or the year.")
    @Nullable
    DateOrder dateOrder;

    @Option(
            names = "--decimal",
            paramLabel = "point|comma",
            converter = Decimals.class,
            description = "The decimal mark, where 1,234 leaves it open.")
    @Nullable
    Decimal decimal;

    @Option(
            names = "--columns",
            paramLabel = "metrics|machines",
            converter = ColumnKinds.class,
            description = "What the numeric columns are, in a file with no machine column.")
    @Nullable
    Columns columns;

    @Option(names = "--time-column", paramLabel = "NAME", description = "The column that holds the time.")
    @Nullable
    String timeColumn;

    @Option(names = "--machine-column", paramLabel = "NAME", description = "The column that names the machine.")
    @Nullable
    String machineColumn;

    @Option(names = "--ignore-columns", split = ",", paramLabel = "NAME", description = "Columns to leave out.")
    List<String> ignoredColumns = List.of();

    @Option(
            names = "--metric-name",
            paramLabel = "NAME",
            description = "The metric in a column named value, or in a file with a column for each machine.")
    @Nullable
    String metricName;

    @Option(names = "--header", split = ",", paramLabel = "NAME", description = "Column names, for files with none.")
    List<String> header = List.of();

    @Option(
            names = "--row-interval",
            paramLabel = "DURATION",
            converter = Durations.class,
            description = "Ignore the file's times, and take its rows as this far apart.")
    @Nullable
    Duration rowInterval;

    @Option(
            names = "--encoding",
            paramLabel = "CHARSET",
            description = "Encoding of files with no byte-order mark, such as windows-1252. Default: UTF-8.")
    Charset encoding = StandardCharsets.UTF_8;

    /** Epoch milliseconds of an option's value, which may be spelled as any time in a file. */
    public long time(String option, String typed) {
        try {
            return new Durations().convert(typed).toMillis();
        } catch (TypeConversionException notADuration) {
            Dates dates = new Dates(this, date -> {
                throw new UsageException(option + " " + typed + " is ambiguous. Write the year first: 2026-01-31.");
            });
            long time = TimeCells.parse(typed.strip(), dates);
            if (time == TimeCells.UNREADABLE) {
                throw new UsageException("Cannot read " + option + " '" + typed
                        + "'. Give a time such as 2026-01-31, 2026-01-31T10:00:00Z or 1769853600.");
            }
            return time;
        }
    }

    private static <E extends Enum<E>> E choose(String typed, E[] choices) {
        for (E choice : choices) {
            if (choice.name().equalsIgnoreCase(typed)) {
                return choice;
            }
        }
        throw new TypeConversionException("Give "
                + Arrays.stream(choices)
                        .map(Enum::name)
                        .collect(Collectors.joining(" or "))
                        .toLowerCase(Locale.ROOT) + ".");
    }

    static final class DateOrders implements ITypeConverter<DateOrder> {
        @Override
        public DateOrder convert(String typed) {
            return choose(typed, DateOrder.values());
        }
    }

    static final class Decimals implements ITypeConverter<Decimal> {
        @Override
        public Decimal convert(String typed) {
            return choose(typed, Decimal.values());
        }
    }

    static final class ColumnKinds implements ITypeConverter<Columns> {
        @Override
        public Columns convert(String typed) {
            return choose(typed, Columns.values());
        }
    }

    static final class Zones implements ITypeConverter<ZoneId> {
        @Override
        public ZoneId convert(String typed) {
            ZoneId zone = Day.zone(typed);
            if (zone == null) {
                throw new TypeConversionException(
                        "'" + typed + "' is no zone. Give one such as Europe/Berlin or +05:30.");
            }
            return zone;
        }
    }
}
