package loadcast.core.series;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import loadcast.core.Durations;
import loadcast.core.Settings;
import loadcast.core.model.Forecaster;
import loadcast.core.model.History;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.core.model.Prediction;
import loadcast.core.slot.Slot;
import loadcast.core.state.Parts;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/** The history and the models of one series. It turns each slot into forecasts, and every twelfth into scores. */
public final class SeriesForecaster {
    private static final int VERSION = 1;
    private static final int STEPS_BETWEEN_SCORES = 12;
    private static final String HISTORY = "history";
    private static final String ARCHIVE = "archive";
    private static final WeakReference<Parts> NOWHERE = new WeakReference<>(null);

    private final Settings settings;
    private final String machine;
    private final String metric;
    private final History history = new History();
    private final List<ModelRun> runs;
    private long scoredSlot;
    // Where the archive's sealed pages were last stored or found, and how they stood then.
    private WeakReference<Parts> archiveStore = NOWHERE;
    private long storedSeals;

    /** With the models of the main lane. */
    public SeriesForecaster(Settings settings, String machine, String metric) {
        this(settings, settings.lightModels(), machine, metric);
    }

    public SeriesForecaster(Settings settings, List<ModelKind> models, String machine, String metric) {
        this(settings, models, machine, metric, ModelKind::create);
    }

    /** With models of one's own making, as when a new gate is tried. */
    public SeriesForecaster(
            Settings settings,
            List<ModelKind> models,
            String machine,
            String metric,
            BiFunction<ModelKind, ModelContext, Forecaster> factory) {
        this.settings = settings;
        this.machine = machine;
        this.metric = metric;
        ModelContext context = ModelContext.of(settings, machine, metric);
        Limits limits = new Limits(metric, settings.horizon());
        runs = models.stream()
                .map(kind -> new ModelRun(kind, given -> factory.apply(kind, given), context, limits))
                .toList();
        if (runs.stream().anyMatch(ModelRun::needsArchive)) {
            history.startArchive(settings.step());
        }
    }

    public void forEachModel(Consumer<Forecaster> action) {
        runs.forEach(run -> action.accept(run.model()));
    }

    public void observe(Slot slot, Consumer<? super Output> out) {
        history.add(slot.index(), slot.mean());
        boolean scoresAreDue = history.observedSlots() > 1 && slot.index() - scoredSlot >= STEPS_BETWEEN_SCORES;
        if (scoresAreDue || history.observedSlots() == 1) {
            scoredSlot = slot.index();
        }
        long time = slot.index() * settings.stepMillis();
        int stepSeconds = (int) settings.step().toSeconds();
        for (ModelRun run : runs) {
            String model = run.kind().id();
            Prediction prediction = new Prediction(settings.horizon());
            Status status = run.step(history, prediction);
            out.accept(new Forecast(
                    machine, metric, model, time, stepSeconds, status, slot.mean(), prediction, slot.labels()));
            if (scoresAreDue) {
                out.accept(new Score(
                        machine,
                        metric,
                        model,
                        time,
                        run.errors().next(),
                        run.errors().horizon(),
                        slot.labels()));
            }
        }
    }

    /**
     * One part for each model; {@code u8 version | varint step in seconds, scoredSlot | history}; and {@code u8 version
     * | the archive's sealed pages}. The last is most of the bytes, and is skipped if it has not changed since it was
     * saved to or loaded from this same {@code parts} object.
     */
    public void save(Parts parts, StateWriter out) {
        out.writeVersion(VERSION);
        out.writeLong(settings.step().toSeconds());
        out.writeLong(scoredSlot);
        history.write(out);
        parts.put(partName(metric, HISTORY), out.take());
        if (history.hasArchive()
                && !(archiveStore.refersTo(parts)
                        && storedSeals == history.archive().seals())) {
            out.writeVersion(VERSION);
            history.archive().writeSealed(out);
            parts.put(partName(metric, ARCHIVE), out.take());
            noteArchiveIn(parts);
        }
        for (ModelRun run : runs) {
            run.write(out);
            parts.put(partName(metric, run.kind().id()), out.take());
        }
    }

    /** The series as it was saved. A model that has no part starts afresh, on the stored history. */
    public static SeriesForecaster load(Settings settings, String machine, String metric, Parts parts) {
        return load(settings, settings.lightModels(), machine, metric, parts);
    }

    public static SeriesForecaster load(
            Settings settings, List<ModelKind> models, String machine, String metric, Parts parts) {
        SeriesForecaster series = new SeriesForecaster(settings, models, machine, metric);
        series.readPart(parts, HISTORY, in -> series.readHistory(in, parts));
        for (ModelRun run : series.runs) {
            series.readPart(parts, run.kind().id(), run::read);
        }
        return series;
    }

    /** Removes the stored series, with the parts of models that no longer run. */
    public static void forget(String metric, Parts parts) {
        parts.removeAll(partName(metric, ""));
    }

    private void readPart(Parts parts, String part, Consumer<StateReader> reader) {
        byte[] bytes = parts.get(partName(metric, part));
        if (bytes != null) {
            reader.accept(new StateReader(bytes, part + " of " + metric + " on " + machine));
        }
    }

    private void readHistory(StateReader in, Parts parts) {
        in.readVersion(VERSION);
        in.requireSame(
                "--step", Durations.format(Duration.ofSeconds(in.readLong())), Durations.format(settings.step()));
        scoredSlot = in.readLong();
        boolean archiveGoesOn = history.read(in, settings.step());
        in.requireEnd();
        if (archiveGoesOn) {
            readPart(parts, ARCHIVE, pages -> {
                pages.readVersion(VERSION);
                history.archive().readSealed(pages);
                pages.requireEnd();
                noteArchiveIn(parts);
            });
        }
    }

    private void noteArchiveIn(Parts parts) {
        if (!archiveStore.refersTo(parts)) {
            archiveStore = new WeakReference<>(parts);
        }
        storedSeals = history.archive().seals();
    }

    /** With the length first, no metric's names are a prefix of another's. */
    private static String partName(String metric, String part) {
        return metric.length() + ":" + metric + "/" + part;
    }
}
