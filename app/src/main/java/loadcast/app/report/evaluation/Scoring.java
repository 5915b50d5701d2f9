package loadcast.app.report.evaluation;

import loadcast.core.Settings;
import loadcast.core.model.Leads;
import loadcast.core.model.ModelKind;

/**
 * What is judged, and how.
 *
 * @param from forecasts made at slots that start before this time, in epoch milliseconds, are not scored
 * @param forReport whether to work out what only a report shows, such as the cost of provisioning by each rule
 */
public record Scoring(Settings settings, long from, boolean forReport) {
    private static final String LAST_VALUE = "last-value";

    /** The leads that are scored: the same as in the job's rolling scores. */
    public Leads leads() {
        return new Leads(settings.horizon());
    }

    /** The name under which the last value is ranked: {@code naive} if that runs, and else a name of its own. */
    public String baseline() {
        return runsNaive() ? ModelKind.NAIVE.id() : LAST_VALUE;
    }

    boolean runsNaive() {
        return settings.models().contains(ModelKind.NAIVE);
    }

    long firstOrigin() {
        return -Math.floorDiv(-from, settings.stepMillis());
    }
}
