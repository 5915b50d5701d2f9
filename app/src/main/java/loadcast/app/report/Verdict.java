package loadcast.app.report;

import loadcast.app.report.evaluation.Figures;
import loadcast.app.report.evaluation.Scoring;
import loadcast.app.report.evaluation.Standing;

/** The answer to "should I use this?" for one metric. */
enum Verdict {
    YES("good", "Yes", "%s forecasts better than the last value, and its bounds hold."),
    FOR_CAPACITY("good", "Yes, to provision", "%s is about as close as the last value, and its peak saves capacity."),
    WITH_CARE("fair", "With care", "%s forecasts better than the last value, but load passed its bounds too often."),
    NOT_TO_PROVISION(
            "fair",
            "Yes, but not to provision",
            "%s forecasts better than the last value, but a simple rule leaves less capacity unused."),
    LITTLE_GAIN("fair", "Little to gain", "%s is not clearly better than repeating the last value."),
    NO("poor", "No", "%s forecasts worse than repeating the last value."),
    CONSTANT("none", "Nothing to forecast", "No series changed while it was scored."),
    TOO_SHORT(
            "none",
            "Too early to tell",
            "The series have under 100 scored steps on average, or no whole horizon. Give a longer trace."),
    TOO_SPARSE(
            "none", "Too many gaps", "Most slots have no sample, so too little could be scored. Give a longer --step."),
    NO_MODEL("none", "No model ran", "%s is the last value. Add another model to --models.");

    private static final int FEWEST_STEPS = 100;
    private static final double CLEAR_SKILL = 0.03;
    private static final double CLEAR_SAVING = 0.1;
    private static final double LEAST_COVERAGE = 0.85;
    private static final double LEAST_TOP_COVERAGE = 0.96;
    private static final double LEAST_PEAK_COVERAGE = 0.9;

    private final String tone;
    private final String answer;
    private final String reason;

    Verdict(String tone, String answer, String reason) {
        this.tone = tone;
        this.answer = answer;
        this.reason = reason;
    }

    static Verdict on(Finding finding, Scoring scoring) {
        Standing leader = finding.leader();
        double[] errorByLead = leader.errorByLead();
        boolean lacksWholeHorizon = !finding.changing().isEmpty() && Double.isNaN(errorByLead[errorByLead.length - 1]);
        if (leader.series() == 0
                || leader.figures().next().count() < (long) FEWEST_STEPS * leader.series()
                || lacksWholeHorizon) {
            return finding.isSparse() ? TOO_SPARSE : TOO_SHORT;
        }
        if (finding.changing().isEmpty()) {
            return CONSTANT;
        }
        return leader.model().equals(scoring.baseline())
                ? NO_MODEL
                : on(leader, finding.worth().map(Worth::saving).orElse(Double.NaN));
    }

    static Verdict on(Standing leader, double saving) {
        Figures figures = leader.figures();
        double skill = figures.horizon().skill();
        boolean boundsFail = figures.horizon().coverage() < LEAST_COVERAGE
                || figures.under99() < LEAST_TOP_COVERAGE
                || figures.underPeak() < LEAST_PEAK_COVERAGE;
        if (skill >= CLEAR_SKILL && leader.better() > leader.worse()) {
            return boundsFail ? WITH_CARE : saving <= -CLEAR_SAVING ? NOT_TO_PROVISION : YES;
        }
        if (skill <= -CLEAR_SKILL) {
            return NO;
        }
        return !boundsFail && saving >= CLEAR_SAVING ? FOR_CAPACITY : LITTLE_GAIN;
    }

    /** A class in the style sheet. */
    String tone() {
        return tone;
    }

    String answer() {
        return answer;
    }

    String reason(String model) {
        return reason.replace("%s", model);
    }
}
