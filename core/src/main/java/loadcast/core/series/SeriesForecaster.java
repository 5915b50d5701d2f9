package loadcast.core.series;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import loadcast.core.Labels;
import loadcast.core.Settings;
import loadcast.core.model.Forecaster;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.core.model.Prediction;
import loadcast.core.slot.Slot;
import loadcast.core.state.Parts;
import loadcast.core.state.StateWriter;

/** The history and the models of one series. It turns each slot into forecasts, and every twelfth into scores. */
public final class SeriesForecaster {
    private final Settings settings;
    private final String machine;
    private final String metric;
    private final Past past = new Past();
    private final List<ModelRun> runs;
    private final SeriesStore store;
    private final Journal journal;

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
        this.machine = settings.grouping().publishedName(machine);
        this.metric = metric;
        ModelContext context = ModelContext.of(settings, machine, metric);
        Limits limits = new Limits(settings, metric);
        runs = models.stream()
                .map(kind -> new ModelRun(kind, given -> factory.apply(kind, given), context, limits))
                .toList();
        store = new SeriesStore(settings, machine, metric, past, runs);
        journal = new Journal(store.part("journal"), past, context.seed());
        if (runs.stream().anyMatch(ModelRun::needsArchive)) {
            past.history().startArchive(settings.step());
        }
    }

    public void forEachModel(Consumer<Forecaster> action) {
        runs.forEach(run -> action.accept(run.model()));
    }

    public void observe(Slot slot, Consumer<? super Output> out) {
        boolean scoresAreDue = past.add(slot.index(), slot.mean());
        long time = slot.index() * settings.stepMillis();
        int stepSeconds = (int) settings.step().toSeconds();
        for (ModelRun run : runs) {
            String model = run.kind().id();
            Prediction prediction = new Prediction(settings.horizon());
            Status status = run.step(past.history(), prediction);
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

    /** Stores the series whole. */
    public void save(Parts parts, StateWriter out) {
        store.save(parts, out);
        journal.noteStoredWhole();
    }

    /**
     * Brings the parts that it was loaded from up to date, with a few bytes unless it {@link #isDueForSave}. Not for
     * deep models, which need more than the slots that a journal holds.
     */
    public void saveChanges(Parts parts, StateWriter out) {
        if (isDueForSave()) {
            save(parts, out);
        } else {
            journal.save(parts, out);
        }
    }

    public boolean isDueForSave() {
        return journal.isFull();
    }

    /** The series as it was saved, whatever its models and horizon were then. */
    public static SeriesForecaster load(Settings settings, String machine, String metric, Parts parts) {
        return load(settings, settings.lightModels(), machine, metric, parts, Rehearsal.Prompter.NONE);
    }

    public static SeriesForecaster load(
            Settings settings,
            List<ModelKind> models,
            String machine,
            String metric,
            Parts parts,
            Rehearsal.Prompter prompter) {
        SeriesForecaster series = new SeriesForecaster(settings, models, machine, metric);
        if (!series.past.history().hasArchive()) {
            // A series that is stored may gain models later, and they learn from this.
            series.past.history().startArchive(settings.step());
        }
        // A series that is new or has rehearsed stays due for a whole save.
        if (series.store.load(parts, prompter)) {
            series.journal.noteStoredWhole();
        }
        series.journal.load(
                parts,
                (slot, value) -> series.observe(new Slot(machine, metric, slot, value, Labels.NONE), seen -> {}));
        return series;
    }

    /** Removes the stored series, with the parts of models that no longer run. */
    public static void forget(String metric, Parts parts) {
        parts.removeAll(SeriesStore.prefix(metric));
    }
}
