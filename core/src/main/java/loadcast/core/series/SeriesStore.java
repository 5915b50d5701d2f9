package loadcast.core.series;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import loadcast.core.Settings;
import loadcast.core.model.History;
import loadcast.core.series.Rehearsal.Pupil;
import loadcast.core.state.Parts;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;
import loadcast.core.state.StoredPart;

/**
 * The stored parts of one series, and how they carry over to other settings. A model's part is named for all that
 * shapes it. One that no longer runs is set aside, as it is, for {@code --expire-after}, so a change can be undone.
 */
final class SeriesStore {
    private static final int VERSION = 1;
    private static final String HISTORY = "history";
    private static final WeakReference<Parts> NOWHERE = new WeakReference<>(null);

    private final Settings settings;
    private final String machine;
    private final String metric;
    private final Past past;
    private final List<ModelRun> runs;

    /** The models that have a part and do not run, each with the newest slot that it has seen. */
    private final SortedMap<String, Long> aside = new TreeMap<>();

    // Where the archive's sealed pages were last stored or found, and how they stood then.
    private WeakReference<Parts> archiveStore = NOWHERE;
    private long storedSeals;

    SeriesStore(Settings settings, String machine, String metric, Past past, List<ModelRun> runs) {
        this.settings = settings;
        this.machine = machine;
        this.metric = metric;
        this.past = past;
        this.runs = runs;
    }

    /**
     * One part for each model; {@code u8 version | past | varint n | n times: string model, varint slots not seen}; and
     * {@code u8 version | the archive's sealed pages}. The last is most of the bytes, and is skipped if it has not
     * changed since it was saved to or loaded from this same {@code parts} object.
     */
    void save(Parts parts, StateWriter out) {
        History history = past.history();
        dropExpired(parts);
        out.writeVersion(VERSION);
        past.write(out);
        out.writeCount(runs.size() + aside.size());
        runs.forEach(run -> list(run.name(), history.slot(), out));
        aside.forEach((name, seen) -> list(name, seen, out));
        part(HISTORY).save(parts, out);
        if (history.hasArchive()
                && !(archiveStore.refersTo(parts)
                        && storedSeals == history.archive().seals())) {
            out.writeVersion(VERSION);
            history.archive().writeSealed(out);
            part(Parts.ARCHIVE).save(parts, out);
            noteArchiveIn(parts);
        }
        for (ModelRun run : runs) {
            run.write(out);
            part(run.name()).save(parts, out);
        }
    }

    private void list(String model, long seen, StateWriter out) {
        out.writeString(model);
        out.writeLong(past.history().slot() - seen);
    }

    private void dropExpired(Parts parts) {
        // A model that is set aside has seen none of the journal's slots, though it ran for them.
        long patience = settings.expireAfter().dividedBy(settings.step()) + Journal.PERIOD;
        for (var models = aside.entrySet().iterator(); models.hasNext(); ) {
            Map.Entry<String, Long> model = models.next();
            if (past.history().slot() - model.getValue() > patience) {
                parts.removeAll(part(model.getKey()).name());
                models.remove();
            }
        }
    }

    /**
     * Reads the series, if it is there, and brings the models that are new or have missed slots up to date.
     *
     * @return whether the parts held it as it is now
     */
    boolean load(Parts parts, Rehearsal.Prompter prompter) {
        StateReader in = part(HISTORY).find(parts);
        if (in == null) {
            return false;
        }
        readShared(in, parts);
        List<Pupil> behind = new ArrayList<>(0);
        for (ModelRun run : runs) {
            Long seen = aside.remove(run.name());
            if (seen != null) {
                run.read(part(run.name()).require(parts));
            }
            if (seen == null || seen < past.history().slot()) {
                behind.add(new Pupil(run, seen == null ? Long.MIN_VALUE : seen));
            }
        }
        if (!behind.isEmpty()) {
            Rehearsal.run(behind, past.history(), past.gaps(), settings, prompter);
            behind.forEach(pupil -> inherit(pupil.run(), parts));
        }
        return behind.isEmpty();
    }

    private void readShared(StateReader in, Parts parts) {
        in.readVersion(VERSION);
        boolean hasPages = past.read(in, settings.step());
        for (int left = in.readCount(); left > 0; left--) {
            aside.put(in.readString(), past.history().slot() - in.readLong());
        }
        in.requireEnd();
        if (hasPages) {
            StateReader pages = part(Parts.ARCHIVE).require(parts);
            pages.readVersion(VERSION);
            past.history().archive().readSealed(pages);
            pages.requireEnd();
            noteArchiveIn(parts);
        }
    }

    /** Weights that fit any horizon go on. They come after the rehearsal, since they know its slots already. */
    private void inherit(ModelRun run, Parts parts) {
        aside.forEach((name, seen) -> {
            if (run.canInheritFrom(name) && seen == past.history().slot()) {
                run.inherit(part(name).require(parts));
            }
        });
    }

    private void noteArchiveIn(Parts parts) {
        if (!archiveStore.refersTo(parts)) {
            archiveStore = new WeakReference<>(parts);
        }
        storedSeals = past.history().archive().seals();
    }

    StoredPart part(String name) {
        return new StoredPart(machine, prefix(metric) + name);
    }

    /** Of the names of a series' parts. */
    static String prefix(String metric) {
        return Parts.nameOf(metric) + "/";
    }
}
