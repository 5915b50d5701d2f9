package loadcast.replay.trace.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import loadcast.connectors.format.Decoding;
import loadcast.core.UsageException;
import loadcast.replay.trace.FileText;
import loadcast.replay.trace.Intake;
import loadcast.replay.trace.NotATraceException;
import loadcast.replay.trace.TraceFile;

/** Reads the delimited files of one trace. Safe for many threads. */
public final class CsvTraces {
    private final CsvOptions options;
    private final Decoding decoding;
    private final SeriesOwners owners = new SeriesOwners();
    private final Set<String> ignoredKeysMet = ConcurrentHashMap.newKeySet();

    public CsvTraces(CsvOptions options, Decoding decoding) {
        this.decoding = decoding;
        this.options = options;
    }

    /** If so, a file cannot be read in parts. */
    public boolean readsByPosition() {
        return options.rowInterval != null;
    }

    public void read(FileText text, Intake intake) {
        List<NotATraceException> refusals = new ArrayList<>();
        for (Head candidate : Head.candidates(text.head(), options.encoding)) {
            Layout layout;
            try {
                layout = recognise(candidate, text.file());
            } catch (NotATraceException e) {
                refusals.add(e);
                continue;
            }
            new CsvFile(text, candidate.dialect(), layout, options, intake).read(owners);
            return;
        }
        throw refusals.get(0);
    }

    /** Once all files are read, since a column may be in only one of them. */
    public void checkIgnoredColumns() {
        for (String name : options.ignoredColumns) {
            UsageException.require(
                    ignoredKeysMet.contains(ColumnNames.key(name)),
                    "No file has a column " + Row.quote(name) + " to leave out. Correct --ignore-columns. For public"
                            + " traces and messages, choose with --metrics.");
        }
    }

    private Layout recognise(Head head, TraceFile file) {
        boolean described = options.timeColumn != null
                || options.machineColumn != null
                || options.rowInterval != null
                || !options.header.isEmpty();
        Layout layout = described ? null : PublicLayouts.recognise(head);
        if (layout == null) {
            layout = HeaderSearch.find(head, options);
            ColumnRoles.assign(layout, options, decoding.machineLabels(), file);
            for (String name : options.ignoredColumns) {
                if (ColumnNames.firstOf(layout.header, List.of(name)) != Layout.NONE) {
                    ignoredKeysMet.add(ColumnNames.key(name));
                }
            }
        }
        layout.counters = decoding.counters();
        return layout;
    }
}
