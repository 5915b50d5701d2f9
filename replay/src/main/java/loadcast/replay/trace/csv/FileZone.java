package loadcast.replay.trace.csv;

import static loadcast.replay.trace.csv.Layout.NONE;

import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import loadcast.core.UsageException;
import org.jspecify.annotations.Nullable;

/** The zone of a time that names none: that in the row's zone column, the option's, the header's, or else UTC. */
final class FileZone implements Supplier<ZoneId> {
    /** Names of zones, whether or not they have one meaning. */
    private static final Pattern NAME = Pattern.compile(
            "[A-Z]{1,4}T|MSK|MES?Z|(?:UTC|GMT).*|[+-]\\d\\d:?\\d\\d|[A-Z][a-z]+/[A-Z][a-z].*|(?!Local)[A-Z].* Time");

    private static final Pattern LAST_WORD = Pattern.compile("(?i)[ _]([a-z]{2,3}t)$");
    /** Perfmon gives the minutes by which the zone is behind UTC. */
    private static final Pattern PERFMON = Pattern.compile("\\(PDH-[CT]SV.*\\((-?\\d{1,3})\\)");

    private final int column;
    private final Supplier<String> place;
    private final String inHeader;
    private final @Nullable ZoneId given;
    private String inRow = "";
    private @Nullable ZoneId ofRow;
    private final @Nullable ZoneId option;

    FileZone(Layout layout, CsvOptions options, Supplier<String> place) {
        this.place = place;
        column = layout.zoneColumn;
        option = options.zone;
        inHeader = layout.timeColumns.stream()
                .map(at -> layout.header.isEmpty() ? "" : nameIn(layout.header.get(at)))
                .reduce("", (day, clock) -> clock.isEmpty() ? day : clock);
        given = option != null ? option : Day.zone(inHeader);
    }

    /** A column called zone is more often a cloud's, so there the cells decide. */
    static int column(Layout layout, List<String> names) {
        int sure = ColumnNames.indexOf(names, "timezone", "tz", "tzname", "utcoffset", "tzoffset", "timezoneoffset");
        int maybe = ColumnNames.indexOf(names, "zone", "offset");
        if (sure != NONE || maybe == NONE) {
            return sure;
        }
        List<String> cells = layout.cells(maybe);
        boolean holdsZones = cells.stream().allMatch(NAME.asMatchPredicate())
                && cells.stream().anyMatch(cell -> Day.zone(cell) != null || isAmbiguous(cell));
        return holdsZones ? maybe : NONE;
    }

    private static boolean isAmbiguous(String word) {
        return word.matches("(?i)[abci]st");
    }

    private static String nameIn(String title) {
        Matcher perfmon = PERFMON.matcher(title);
        if (perfmon.matches()) {
            return ZoneOffset.ofTotalSeconds(-60 * Integer.parseInt(perfmon.group(1)))
                    .getId();
        }
        String unit = ColumnNames.unit(title);
        if (Day.zone(unit) != null || isAmbiguous(unit) || NAME.matcher(unit).matches()) {
            return unit;
        }
        Matcher last = LAST_WORD.matcher(title);
        String word = last.find() ? last.group(1) : "";
        return Day.zone(word) != null || isAmbiguous(word) ? word : "";
    }

    boolean isGiven() {
        return given != null;
    }

    /** Only for a file that has a zone column. */
    void moveTo(Row row) {
        String cell = row.text(column);
        if (!cell.equals(inRow)) {
            inRow = cell;
            ofRow = cell.equals("0") ? ZoneOffset.UTC : Day.zone(cell);
        }
    }

    @Override
    public ZoneId get() {
        if (!inRow.isEmpty()) {
            return known(ofRow != null ? ofRow : option, inRow);
        }
        return inHeader.isEmpty() ? Objects.requireNonNullElse(option, ZoneOffset.UTC) : known(given, inHeader);
    }

    private ZoneId known(@Nullable ZoneId zone, String name) {
        if (zone == null) {
            throw new UsageException(place.get() + ": the zone " + Row.quote(name) + " is unknown or has several"
                    + " meanings. Give it with --trace-zone, such as Asia/Kolkata or +05:30.");
        }
        return zone;
    }
}
