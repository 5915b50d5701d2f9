package loadcast.core.series;

import java.util.List;
import loadcast.core.Settings;
import loadcast.core.model.Forecaster;
import loadcast.core.model.History;
import loadcast.core.model.Prediction;

/**
 * Takes models through the stored slots that they have not seen, so that they do not start cold. They get a history of
 * their own, which grows slot by slot as the real one did, and their forecasts go nowhere.
 */
public final class Rehearsal {
    /** Each series pays for these at its first slot after a change. Older slots can still be looked back on. */
    static final int MOST_SLOTS = 1_024;

    /** Gives models what they need of a slot besides the history. */
    public interface Prompter {
        Prompter NONE = (slot, value, models) -> {};

        /** Called for every rehearsed slot, before {@code models} learn from it. */
        void prompt(long slot, float value, List<Forecaster> models);
    }

    /** @param seen the newest slot that the model has learned from */
    record Pupil(ModelRun run, long seen) {}

    private Rehearsal() {}

    static void run(List<Pupil> pupils, History stored, Gaps gaps, Settings settings, Prompter prompter) {
        long newest = stored.slot();
        int size = Math.max(stored.recent().size(), stored.archive().size());
        int detailed = Math.max(stored.recent().size(), stored.archive().detailedSize());
        long first = Math.max(gaps.knownFrom(), newest + 1 - Math.min(MOST_SLOTS, detailed));
        History past = new History();
        past.startArchive(settings.step());
        for (long slot = newest + 1 - size; slot < first; slot++) {
            past.add(slot, valueAt(slot, stored));
        }
        Prediction unpublished = new Prediction(settings.horizon());
        gaps.forEachObserved(first, newest, slot -> {
            past.add(slot, valueAt(slot, stored));
            List<ModelRun> due = pupils.stream()
                    .filter(pupil -> pupil.seen() < slot)
                    .map(Pupil::run)
                    .toList();
            prompter.prompt(
                    slot, past.newest(), due.stream().map(ModelRun::model).toList());
            due.forEach(run -> run.step(past, unpublished));
        });
    }

    /** The archive rounds, and the recent slots are exact. */
    private static float valueAt(long slot, History stored) {
        int age = (int) (stored.slot() - slot);
        return age < stored.recent().size()
                ? stored.recent().ago(age)
                : stored.archive().ago(age);
    }
}
