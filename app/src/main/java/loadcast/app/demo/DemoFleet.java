package loadcast.app.demo;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import loadcast.core.Settings;
import loadcast.core.SettingsOptions;
import loadcast.core.UsageException;
import loadcast.core.model.ModelKind;
import loadcast.replay.synthetic.SyntheticFleet;
import loadcast.replay.trace.Trace;

/** What a demo shows when it is given no trace. */
final class DemoFleet {
    private static final int MACHINES = 24;
    private static final Duration STEP = Duration.ofMinutes(5);
    /** Fixed, so that the same options give the same forecasts on any day. */
    private static final Instant END = Instant.parse("2026-01-01T00:00:00Z");

    private static final long STEPS_ONCE = 2_016;
    private static final long STEPS_LIVE = 100_000;
    private static final long DEEP_STEPS_ONCE = 100;
    private static final long DEEP_STEPS_LIVE = 40;
    private static final List<ModelKind> SHOWN_MODELS = List.of(
            ModelKind.AUTO,
            ModelKind.VMWPD,
            ModelKind.CNN_TCAM_BIGRU,
            ModelKind.SOM_ATTENTION_LSTM,
            ModelKind.GAF_CNN_LSTM,
            ModelKind.PLO_VMD_TCN_INFORMER);

    private DemoFleet() {}

    /** It also suggests to {@code options} the models and the groups to show. */
    static Trace trace(SettingsOptions options, boolean once) {
        Settings settings = options.settings(() -> STEP);
        if (!settings.wants("cpu") && !settings.wants("memory")) {
            throw new UsageException("The synthetic fleet has none of --metrics. Choose from: cpu, memory.");
        }
        long end = END.toEpochMilli();
        long start = Math.max(0, end - (once ? STEPS_ONCE : STEPS_LIVE) * settings.stepMillis());
        SyntheticFleet fleet = new SyntheticFleet(settings.seed(), MACHINES, settings.step());
        // The deep models get a machine with little history to catch up on, so that they do not delay the start.
        long joinsAt = once
                ? end - DEEP_STEPS_ONCE * settings.stepMillis()
                : start + (Demo.WARM_STEPS - DEEP_STEPS_LIVE) * settings.stepMillis();
        options.suggest(SHOWN_MODELS, fleet.delayOneMachine(joinsAt));
        if (!once) {
            options.suggestGroups("service");
        }
        return fleet.trace(start, end);
    }
}
