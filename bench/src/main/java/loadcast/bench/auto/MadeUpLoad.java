package loadcast.bench.auto;

import java.util.Arrays;

/**
 * Random series for the gate to train on, with the habits that the few public traces show too rarely: each is a sum
 * of some of a drift, a daily cycle, recurring jobs, bursts, shifts, a leak and noise.
 */
final class MadeUpLoad {
    private static final int[] STEPS = {10, 15, 30, 60, 60, 60, 60, 300, 300, 300, 300, 900, 3600};
    private static final int[] CRON_MINUTES = {1, 5, 10, 15, 20, 30, 60, 60, 120, 240, 360, 720, 1440, 1440, 10_080};

    private final Dice dice;
    private final int step;
    private final double day;
    /** In units of the noise. */
    private final double[] load;

    private MadeUpLoad(long seed) {
        dice = new Dice(seed);
        step = STEPS[dice.below(STEPS.length)];
        day = 86_400.0 / step;
        load = new double
                [(int) (dice.chance(0.4) ? dice.between(150, 1500) : dice.between(3000, step < 300 ? 16_000 : 8000))];
    }

    static Load of(long seed) {
        return new MadeUpLoad(seed).build();
    }

    private Load build() {
        // In a plain series, a habit often stands alone against the noise.
        double odds = dice.chance(0.4) ? 0.4 : 1;
        boolean busy = dice.chance(0.5 * odds);
        if (busy) {
            addDays();
        }
        for (int i = dice.chance(0.67 * odds * odds) ? 1 + dice.below(2) : 0; i > 0; i--) {
            addDrift();
        }
        if (dice.chance(0.15 * odds)) {
            addWave();
        }
        addNoise(busy && dice.chance(0.6));
        for (int i = dice.chance(0.65 * odds) ? 1 + dice.below(odds < 1 ? 1 : 3) : 0; i > 0; i--) {
            addJob();
        }
        for (int i = dice.chance(0.67 * odds * odds) ? 1 + dice.below(2) : 0; i > 0; i--) {
            addBursts();
        }
        for (int i = dice.chance(0.35) ? 1 + dice.below(2) : 0; i > 0; i--) {
            pulse(dice.between(20, load.length), dice.between(1, 30), dice.between(10, 300), 0);
        }
        if (dice.chance(0.35 * odds)) {
            addShifts();
        }
        if (dice.chance(0.18)) {
            addLeak();
        }
        if (dice.chance(0.25)) {
            addBoot();
        }
        return new Load("synthetic", step, MadeUpAgent.measure(load, day, dice));
    }

    private void addDays() {
        double height = dice.between(3, 500);
        double[] shape = new double[(int) day];
        double smoothness = dice.uniform(0.8, 2.2);
        for (int harmonic = 1; harmonic <= Math.min(24, day / 2); harmonic++) {
            double size = dice.gaussian() / StrictMath.pow(harmonic, smoothness);
            double phase = dice.uniform(0, 2 * Math.PI);
            for (int t = 0; t < shape.length; t++) {
                shape[t] += size * StrictMath.sin(2 * Math.PI * harmonic * t / day + phase);
            }
        }
        double lowest = dice.chance(0.3) ? 0 : Arrays.stream(shape).min().orElseThrow();
        double weekend = dice.chance(0.4) ? dice.uniform(0.05, 0.8) : 1;
        double wander = dice.between(0.02, 0.4) * Math.sqrt(4 / day);
        int firstDay = dice.below(7);
        double factor = 0;
        for (int t = 0; t < load.length; t++) {
            factor += -2 * factor / day + wander * dice.gaussian();
            double share = (t / shape.length + firstDay) % 7 < 5 ? 1 : weekend;
            load[t] += height * share * StrictMath.exp(factor) * Math.max(0, shape[t % shape.length] - lowest);
        }
    }

    private void addDrift() {
        double memory = 1 - 1 / dice.between(1.5, 1000);
        double inertia = dice.chance(0.3) ? 1 - 1 / dice.between(1.2, 20) : 0;
        double push = dice.between(0.3, 10) * Math.sqrt(1 - memory * memory);
        double speed = 0;
        double drift = 0;
        for (int t = 0; t < load.length; t++) {
            speed = inertia * speed + push * Math.sqrt(1 - inertia) * dice.gaussian();
            drift = memory * drift + speed;
            load[t] += drift;
        }
    }

    private void addWave() {
        double height = dice.between(1, 100);
        double period = dice.between(2.2, 400);
        for (int t = 0; t < load.length; t++) {
            load[t] += height * (1 + StrictMath.sin(2 * Math.PI * t / period));
        }
    }

    private void addNoise(boolean growsWithLoad) {
        double mean = Arrays.stream(load).map(Math::abs).average().orElseThrow() + 1e-9;
        double skew = dice.chance(0.5) ? dice.uniform(0.2, 1.2) : 0.01;
        double changes = dice.chance(0.35) ? dice.between(0.5, 5) / load.length : 0;
        double size = dice.chance(0.1) ? dice.between(0.001, 0.3) : 1;
        for (int t = 0; t < load.length; t++) {
            size = dice.chance(changes) ? dice.between(0.05, 15) : size;
            double noise = StrictMath.expm1(skew * dice.gaussian()) / skew;
            load[t] += size * noise * (growsWithLoad ? 0.05 + Math.abs(load[t]) / mean : 1);
        }
    }

    private void addJob() {
        double period =
                dice.chance(0.5) ? CRON_MINUTES[dice.below(CRON_MINUTES.length)] * 60.0 / step : dice.between(3, 2000);
        if (period < 2) {
            return;
        }
        period = dice.chance(0.4) ? Math.rint(period) : period;
        double length = dice.between(0.5, Math.max(1, Math.min(60, period / 2)));
        double height = dice.between(2, 200);
        double unsteadiness = dice.between(0.01, 0.5);
        double jitter = dice.chance(0.3) ? dice.between(0.1, 1 + period / 100) : 0;
        double slip = dice.chance(0.15) ? dice.between(0.05, 0.5) : 0;
        double skipped = dice.chance(0.25) ? dice.uniform(0, 0.4) : 0;
        double fade = dice.chance(0.3) ? 3 / length : 0;
        double lengthSpread = dice.chance(0.5) ? 0 : unsteadiness / 2;
        double first =
                dice.uniform(0, period) + (dice.chance(0.2) ? Math.floor(dice.uniform(0, load.length / 2.0)) : 0);
        double last = dice.chance(0.2) ? dice.uniform(first, load.length) : load.length;
        for (double start = dice.chance(0.5) ? Math.floor(first) : first; start < last; start += period) {
            start += slip * dice.gaussian();
            if (!dice.chance(skipped)) {
                pulse(
                        start + jitter * dice.gaussian(),
                        length * dice.around(lengthSpread),
                        height * dice.around(unsteadiness),
                        fade);
            }
        }
    }

    private void addBursts() {
        double interval = dice.between(20, 4000);
        double length = dice.between(0.5, Math.min(60, interval / 4));
        double height = dice.between(2, 150) * (dice.chance(0.1) ? -0.3 : 1);
        double lengthSpread = dice.between(0.1, 1.2);
        double heightSpread = dice.between(0.1, 1.2);
        double fade = dice.chance(0.4) ? 3 / length : 0;
        for (int t = 0; t < load.length; t++) {
            if (dice.chance(1 / interval)) {
                pulse(
                        t + dice.uniform(0, 1),
                        length * dice.around(lengthSpread),
                        height * dice.around(heightSpread),
                        fade);
            }
        }
    }

    private void pulse(double start, double length, double height, double fade) {
        for (int t = Math.max(0, (int) start); t < Math.min(load.length, start + length); t++) {
            double covered = Math.min(t + 1, start + length) - Math.max(t, start);
            load[t] += height * covered * StrictMath.exp(-fade * Math.max(0, t - start));
        }
    }

    private void addShifts() {
        double rate = dice.between(1, 12) / load.length;
        double size = dice.between(3, 600);
        boolean returns = dice.chance(0.5);
        double level = 0;
        for (int t = 0; t < load.length; t++) {
            double before = level;
            if (dice.chance(rate)) {
                level = returns && level != 0 ? 0 : size * dice.gaussian();
            }
            // A shift comes part of the way through a slot.
            load[t] += level + (before - level) * dice.uniform(0, 1);
        }
    }

    private void addLeak() {
        double slope = dice.between(0.005, 3) * (dice.chance(0.15) ? -1 : 1);
        double life = dice.chance(0.5) ? load.length : dice.between(30, 2000);
        double lifeSpread = dice.between(0.001, 0.5);
        double end = life;
        int age = dice.chance(0.3) ? -dice.below(load.length / 2) : 0;
        for (int t = 0; t < load.length; t++) {
            if (++age > end) {
                age = 0;
                end = life * dice.around(lifeSpread);
            }
            load[t] += slope * Math.max(0, age);
        }
    }

    private void addBoot() {
        double length = dice.between(3, Math.max(12, Math.min(240, 7200.0 / step)));
        double height = dice.between(10, 300) * (dice.chance(0.25) ? -1 : 1);
        boolean straight = dice.chance(0.5);
        for (int t = 0; t < load.length; t++) {
            load[t] -= height * (straight ? Math.max(0, 1 - t / length) : StrictMath.exp(-3 * t / length));
        }
    }
}
