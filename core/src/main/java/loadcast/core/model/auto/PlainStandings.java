package loadcast.core.model.auto;

import static loadcast.core.model.Averages.moved;
import static loadcast.core.model.Averages.within;
import static loadcast.core.model.auto.Table.EXPERTS;

/** Plain loops: the fallback, and the definition of the bits that {@link VectorStandings} must give. */
final class PlainStandings implements Standings {
    @Override
    public void update(float[] standings, short[] offsets, int at, Verdict verdict) {
        for (int j = 0; j < EXPERTS; j++) {
            float offset = verdict.scale() * Float.intBitsToFloat(offsets[at + j] << Short.SIZE);
            float loss = Math.abs(offset - verdict.error());
            float slow = moved(standings[SLOW_LOSSES + j], loss, verdict.slowRate());
            standings[SLOW_LOSSES + j] = slow;
            standings[FAST_LOSSES + j] = moved(standings[FAST_LOSSES + j], loss, verdict.fastRate());
            float regret = within(
                    verdict.sign() * offset / (slow + verdict.least()), -MOST_REGRET_AT_ONCE, MOST_REGRET_AT_ONCE);
            standings[REGRETS + j] = within(
                    moved(standings[REGRETS + j], 0, FORGETTING) + verdict.pace() * regret, -MOST_REGRET, MOST_REGRET);
        }
    }

    @Override
    public void weigh(float[] standings, float slowUnit, float fastUnit, float[] out, int at) {
        for (int j = 0; j < EXPERTS; j++) {
            out[at + j] = OFFSET
                    + standings[REGRETS + j]
                    - SLOW_PENALTY * PlainRows.squash(standings[SLOW_LOSSES + j] * slowUnit)
                    - FAST_PENALTY * PlainRows.squash(standings[FAST_LOSSES + j] * fastUnit);
        }
    }
}
