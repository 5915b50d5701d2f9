package loadcast.core.model.auto;

import loadcast.core.kernel.Kernel;

/**
 * A {@link Judge}'s arithmetic on its experts' standings: three rows in one array. As with {@link Kernel}, none
 * allocates and every implementation gives the same bits for the experts. The rest of a row is scratch.
 */
interface Standings {
    Standings FASTEST = Kernel.hasVectors() ? new VectorStandings() : new PlainStandings();

    /** The experts, padded to whole blocks. */
    int ROW = 2 * Kernel.BLOCK;

    int REGRETS = 0;
    int SLOW_LOSSES = ROW;
    int FAST_LOSSES = 2 * ROW;

    float FORGETTING = 1 - 0.9995f;
    float MOST_REGRET = 6;
    float MOST_REGRET_AT_ONCE = 20;

    // Each doubling of an expert's loss takes this much off its log weight. The offset brings a usual one near zero.
    float SLOW_PENALTY = 2.1f;
    float FAST_PENALTY = 0.7f;
    float OFFSET = 8;

    /**
     * How one forecast of the mix came out.
     *
     * @param scale the unit of the experts' offsets from that forecast
     * @param sign of the error, softened
     * @param least what is added to an expert's loss before a regret is divided by it
     */
    record Verdict(float scale, float error, float sign, float slowRate, float fastRate, float pace, float least) {}

    /** @param offsets from {@code at} on, a {@link #ROW} of the upper halves of floats */
    void update(float[] standings, short[] offsets, int at, Verdict verdict);

    /** Writes the log of each expert's weight, but for a constant. */
    void weigh(float[] standings, float slowUnit, float fastUnit, float[] out, int at);
}
