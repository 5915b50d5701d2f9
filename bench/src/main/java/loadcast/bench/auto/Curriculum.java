package loadcast.bench.auto;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import loadcast.core.Settings;
import loadcast.neural.gate.Example;
import loadcast.neural.gate.Examples;

/** The gate's examples, by provider: real series as they are and at other steps, their sums, and made-up series. */
final class Curriculum {
    /** Examples a slot. Providers with few series give more from each. */
    private static final Map<String, Double> RATES =
            Map.of("bitbrains", 0.085, "google", 0.4, "azure", 0.3, "crane", 0.2);

    /** The slots of a mostly flat series are much alike, so fewer will do. */
    private static final double FLAT_SHARE = 0.25;

    private static final int MADE_UP_SERIES = 2_400;
    private static final double EXAMPLES_OF_MADE_UP_SERIES = 270;
    private static final int USUAL_HORIZON = 12;
    private static final int[] OTHER_HORIZONS = {1, 3, 6, 18, 24, 48, 48, 96, 288, 288};
    private static final int[] OTHER_STEPS = {10, 60, 60, 420};
    private static final int MOST_IN_A_SUM = 12;

    private final Map<String, List<Example>> examples = new TreeMap<>();
    private final Random random;

    Curriculum(List<Load> real, long seed) {
        random = new Random(seed);
        for (int i = 0; i < real.size(); i++) {
            Load load = real.get(i);
            double rate = RATES.getOrDefault(load.provider(), 0.3) * (load.isLively() ? 1 : FLAT_SHARE);
            boolean isScarce =
                    load.provider().equals("azure") || load.provider().equals("crane");
            draw(load, rate);
            if (isScarce || random.nextDouble() < 0.2) {
                draw(load.coarser(load.step() == 60 ? 5 : random.nextBoolean() ? 3 : 12), rate);
            }
            if (isScarce || random.nextDouble() < 0.15) {
                draw(load.atStep(pick(OTHER_STEPS)).slice(random.nextInt(500), 4000), rate / 2);
            }
            if (random.nextDouble() < 0.08) {
                draw(sum(real.subList(Math.max(0, i - 1 - random.nextInt(MOST_IN_A_SUM)), i), load), rate);
            }
        }
        for (int i = 0; i < MADE_UP_SERIES; i++) {
            Load load = MadeUpLoad.of(random.nextLong());
            draw(load, Math.min(0.3, EXAMPLES_OF_MADE_UP_SERIES / load.values().length));
        }
    }

    private static Load sum(List<Load> others, Load load) {
        return others.stream()
                .filter(other -> other.provider().equals(load.provider()))
                .reduce(load, Load::plus);
    }

    private void draw(Load load, double rate) {
        int horizon = random.nextDouble() < 0.75 ? USUAL_HORIZON : pick(OTHER_HORIZONS);
        horizon = Math.min(horizon, Math.max(1, load.values().length / 4));
        Settings settings = Settings.of("--step", load.step() + "s", "--horizon", Integer.toString(horizon));
        examples.computeIfAbsent(load.provider(), provider -> new ArrayList<>())
                .addAll(Examples.draw(settings, load.values(), rate, random));
    }

    private int pick(int[] choices) {
        return choices[random.nextInt(choices.length)];
    }

    /** All examples but those of one provider, which may be none. */
    List<Example> without(String provider) {
        return examples.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(provider))
                .flatMap(entry -> entry.getValue().stream())
                .toList();
    }
}
