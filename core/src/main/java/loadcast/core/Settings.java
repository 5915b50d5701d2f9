package loadcast.core;

import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import loadcast.core.deep.DeepSettings;
import loadcast.core.model.ModelKind;
import org.jspecify.annotations.Nullable;

/** All that decides a machine's output, besides its samples. {@link SettingsOptions} explains and checks each. */
public record Settings(
        Duration step,
        int horizon,
        List<ModelKind> models,
        Set<String> metrics,
        Set<String> keepLabels,
        Set<String> sumOver,
        Grouping grouping,
        Duration expireAfter,
        @Nullable Pattern deepMachines,
        ZoneId timeZone,
        long seed,
        float vmwpdLearningRate,
        DeepSettings deep)
        implements Serializable {
    public static final Duration LONGEST_STEP = Duration.ofDays(1);

    /** From command-line arguments, which must name the step: {@code Settings.of("--step", "5m")}. */
    public static Settings of(String... arguments) {
        return picocli.CommandLine.populateCommand(new SettingsOptions(), arguments)
                .settings();
    }

    public long stepMillis() {
        return step.toMillis();
    }

    /** Those of the main lane. */
    public List<ModelKind> lightModels() {
        return models.stream().filter(kind -> !kind.isDeep()).toList();
    }

    /** Those of the side branch. */
    public List<ModelKind> deepModels() {
        return models.stream().filter(ModelKind::isDeep).toList();
    }

    public boolean isDeepMachine(String machine) {
        return deepMachines != null && deepMachines.matcher(machine).matches();
    }

    public boolean wants(String metric) {
        return metrics.isEmpty() || metrics.contains(metric);
    }

    /** As they hold for the series of one metric. */
    public Settings forMetric(String metric) {
        return with(grouping, deep.forMetric(metric));
    }

    /** As they hold for the groups' sums. */
    public Settings forGroups() {
        return with(new Grouping(grouping.labels(), true), deep);
    }

    private Settings with(Grouping newGrouping, DeepSettings newDeep) {
        return new Settings(
                step,
                horizon,
                models,
                metrics,
                keepLabels,
                sumOver,
                newGrouping,
                expireAfter,
                deepMachines,
                timeZone,
                seed,
                vmwpdLearningRate,
                newDeep);
    }
}
