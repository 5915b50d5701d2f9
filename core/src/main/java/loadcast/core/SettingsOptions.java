package loadcast.core;

import static loadcast.core.UsageException.require;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import loadcast.core.deep.DeepModels;
import loadcast.core.deep.DeepOptions;
import loadcast.core.model.ModelKind;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options behind {@link Settings}, shared by every command that forecasts. */
public final class SettingsOptions {
    private static final int MAX_HORIZON = 288;

    @Option(
            names = "--models",
            split = ",",
            paramLabel = "MODEL",
            completionCandidates = ModelKind.Names.class,
            description = "Models to run, from ${COMPLETION-CANDIDATES}. Default: auto.")
    private @Nullable List<String> models;

    @Mixin
    private MetricsOption metrics = new MetricsOption();

    @Option(
            names = "--step",
            paramLabel = "DURATION",
            converter = Durations.class,
            description = "Length of a slot, such as 60s or 5m. A trace supplies its own.")
    private @Nullable Duration step;

    @Option(
            names = "--horizon",
            paramLabel = "STEPS",
            description = "Steps to forecast, up to " + MAX_HORIZON + ". Default: ${DEFAULT-VALUE}.")
    private int horizon = 12;

    @Option(
            names = "--keep-labels",
            split = ",",
            paramLabel = "LABEL",
            description = "Labels to copy into each forecast and score.")
    private List<String> keepLabels = List.of();

    @Option(
            names = "--sum-over",
            split = ",",
            paramLabel = "LABEL",
            description = "Add up the samples that differ only in these labels.")
    private List<String> sumOver = List.of();

    @Option(
            names = "--group-by",
            split = ",",
            paramLabel = "LABEL",
            description = "Also forecast the sum over the machines that share a value of this label, as LABEL=VALUE.")
    private List<String> groupBy = List.of();

    @Option(
            names = "--expire-after",
            paramLabel = "DURATION",
            converter = Durations.class,
            defaultValue = "7d",
            description = "Silence after which a series is forgotten. Default: ${DEFAULT-VALUE}.")
    private Duration expireAfter = Duration.ZERO;

    @Option(
            names = "--deep-machines",
            paramLabel = "REGEX",
            description = "Machines for the side branch and its deep models, matched by their whole name.")
    private @Nullable Pattern deepMachines;

    @Option(
            names = "--time-zone",
            paramLabel = "ZONE",
            description = "Zone whose clock the daily and weekly load follows, such as Europe/Berlin."
                    + " Default: ${DEFAULT-VALUE}.")
    private String timeZone = "UTC";

    @Option(names = "--seed", paramLabel = "N", description = "Seed of all that is random. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(
            names = "--vmwpd-learning-rate",
            paramLabel = "RATE",
            description = "Adam's rate for vmwpd; its paper uses 1e-5. Default: ${DEFAULT-VALUE}.")
    private float vmwpdLearningRate = 1e-3f;

    @Mixin
    private DeepOptions deep = new DeepOptions();

    /** The metrics asked for; empty means all. */
    public Set<String> metrics() {
        return metrics.metrics();
    }

    /** Runs these models, the deep ones on this machine, unless the user has chosen either. */
    public void suggest(List<ModelKind> suggested, String deepMachine) {
        if (models == null && deepMachines == null) {
            models = suggested.stream().map(ModelKind::id).toList();
            deepMachines = Pattern.compile(deepMachine, Pattern.LITERAL);
        }
    }

    /** Groups by this label and keeps it, unless the user has chosen what becomes of labels. */
    public void suggestGroups(String label) {
        if (groupBy.isEmpty() && keepLabels.isEmpty() && sumOver.isEmpty()) {
            groupBy = List.of(label);
            keepLabels = groupBy;
        }
    }

    /** As {@link #check}, for the commands that run on a whole fleet. */
    public void checkForFleet() {
        check();
        kinds().stream()
                .filter(ModelKind::isDeep)
                .findFirst()
                .ifPresent(
                        kind -> require(
                                deepMachines != null,
                                kind.id()
                                        + " is a deep model: it takes milliseconds a slot and up to megabytes a series, and a"
                                        + " slow branch holds all forecasts back. Select a few machines with --deep-machines REGEX."));
    }

    /** Checks all that does not depend on the step, so that a typing mistake shows before a long read. */
    public void check() {
        require(!kinds().isEmpty(), "--models is empty. Name at least one model.");
        zone();
        require(horizon >= 1 && horizon <= MAX_HORIZON, "--horizon must be from 1 to " + MAX_HORIZON + " steps.");
        require(vmwpdLearningRate > 0 && vmwpdLearningRate <= 1, "--vmwpd-learning-rate must be above 0, up to 1.");
        for (String label : names(groupBy)) {
            require(
                    !label.contains("="),
                    "--group-by takes a label's name, such as service, not '" + label + "'. Each value makes a group.");
            require(
                    !names(sumOver).contains(label),
                    "--sum-over removes the label '" + label + "', which --group-by needs. Name it in only one.");
        }
        deep.settings();
        if (kinds().stream().anyMatch(ModelKind::isDeep)) {
            DeepModels.find();
        }
    }

    /** For input that cannot supply its step. */
    public Settings settings() {
        return settings(() -> {
            throw new UsageException("Missing --step. Give the length of a slot, such as --step 60s or --step 5m.");
        });
    }

    public Settings settings(Supplier<Duration> stepOfInput) {
        check();
        Duration chosen = step != null ? step : stepOfInput.get();
        require(
                chosen.toMillis() % 1_000 == 0 && !chosen.isZero() && chosen.compareTo(Settings.LONGEST_STEP) <= 0,
                "--step must be a whole number of seconds, from 1s to 1d.");
        require(expireAfter.compareTo(chosen.multipliedBy(3)) >= 0, "--expire-after must be at least three steps.");
        // A member must not expire while it is carried.
        require(
                groupBy.isEmpty() || expireAfter.compareTo(chosen.multipliedBy(6)) >= 0,
                "With --group-by, --expire-after must be at least six steps.");
        return new Settings(
                chosen,
                horizon,
                kinds(),
                metrics(),
                names(keepLabels),
                names(sumOver),
                new Grouping(names(groupBy), false),
                expireAfter,
                deepMachines,
                zone(),
                seed,
                vmwpdLearningRate,
                deep.settings());
    }

    private ZoneId zone() {
        String typed = timeZone.strip();
        if (typed.equals("UTC")) {
            return ZoneOffset.UTC; // Spares a short run the loading of every zone's rules.
        }
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(typed::equalsIgnoreCase)
                    .findFirst()
                    .orElse(typed));
        } catch (DateTimeException e) {
            throw new UsageException(
                    "Unknown zone '" + typed + "' in --time-zone. Give one such as UTC or America/New_York.");
        }
    }

    private List<ModelKind> kinds() {
        return Objects.requireNonNullElse(models, List.of(ModelKind.AUTO.id())).stream()
                .map(String::strip)
                .map(ModelKind::named)
                .distinct()
                .toList();
    }

    static Set<String> names(List<String> typed) {
        return Set.copyOf(typed.stream()
                .map(String::strip)
                .filter(name -> !name.isEmpty())
                .toList());
    }
}
