package loadcast.core.model.auto;

import static jdk.incubator.vector.FloatVector.fromArray;
import static jdk.incubator.vector.VectorOperators.GT;
import static loadcast.core.kernel.Lanes.LANES;
import static loadcast.core.kernel.Lanes.SPECIES;
import static loadcast.core.model.Averages.TINY;
import static loadcast.core.model.auto.Table.EXPERTS;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.ShortVector;
import jdk.incubator.vector.VectorOperators;
import loadcast.core.kernel.Lanes;

/** {@link PlainStandings} on the Vector API. */
final class VectorStandings implements Standings {
    @Override
    public void update(float[] standings, short[] offsets, int at, Verdict verdict) {
        // Passed on one by one, so that the verdict need never be an object.
        for (int j = 0; j < EXPERTS; j += LANES) {
            updateLosses(
                    standings, SLOW_LOSSES + j, offsets, at + j, verdict.scale(), verdict.error(), verdict.slowRate());
            updateLosses(
                    standings, FAST_LOSSES + j, offsets, at + j, verdict.scale(), verdict.error(), verdict.fastRate());
            updateRegrets(
                    standings, j, offsets, at + j, verdict.scale(), verdict.sign(), verdict.least(), verdict.pace());
        }
    }

    private static void updateLosses(
            float[] standings, int j, short[] offsets, int at, float scale, float error, float rate) {
        FloatVector loss = ((IntVector) ShortVector.fromArray(Lanes.SHORTS, offsets, at)
                        .convertShape(VectorOperators.S2I, Lanes.INTS, 0))
                .lanewise(VectorOperators.LSHL, Short.SIZE)
                .reinterpretAsFloats()
                .mul(scale)
                .sub(error)
                .abs();
        FloatVector average = fromArray(SPECIES, standings, j);
        average = average.add(loss.sub(average).mul(rate));
        average.blend(0f, average.abs().lt(TINY)).intoArray(standings, j);
    }

    private static void updateRegrets(
            float[] standings, int j, short[] offsets, int at, float scale, float sign, float least, float pace) {
        FloatVector regret = ((IntVector) ShortVector.fromArray(Lanes.SHORTS, offsets, at)
                        .convertShape(VectorOperators.S2I, Lanes.INTS, 0))
                .lanewise(VectorOperators.LSHL, Short.SIZE)
                .reinterpretAsFloats()
                .mul(scale)
                .mul(sign)
                .div(fromArray(SPECIES, standings, SLOW_LOSSES + j).add(least));
        regret = regret.blend(-MOST_REGRET_AT_ONCE, regret.lt(-MOST_REGRET_AT_ONCE))
                .blend(MOST_REGRET_AT_ONCE, regret.compare(GT, MOST_REGRET_AT_ONCE));
        FloatVector sum = fromArray(SPECIES, standings, REGRETS + j);
        sum = sum.sub(sum.mul(FORGETTING));
        sum = sum.blend(0f, sum.abs().lt(TINY)).add(regret.mul(pace));
        sum.blend(-MOST_REGRET, sum.lt(-MOST_REGRET))
                .blend(MOST_REGRET, sum.compare(GT, MOST_REGRET))
                .intoArray(standings, REGRETS + j);
    }

    @Override
    public void weigh(float[] standings, float slowUnit, float fastUnit, float[] out, int at) {
        for (int next = 0; next < EXPERTS; next += LANES) {
            int j = Math.min(next, EXPERTS - LANES);
            fromArray(SPECIES, standings, REGRETS + j).add(OFFSET).intoArray(out, at + j);
            penalize(standings, SLOW_LOSSES + j, slowUnit, SLOW_PENALTY, out, at + j);
            penalize(standings, FAST_LOSSES + j, fastUnit, FAST_PENALTY, out, at + j);
        }
    }

    private static void penalize(float[] standings, int j, float unit, float penalty, float[] out, int at) {
        FloatVector size = ((FloatVector) fromArray(SPECIES, standings, j)
                        .mul(unit)
                        .add(1f)
                        .reinterpretAsInts()
                        .sub(PlainRows.ONE)
                        .convert(VectorOperators.I2F, 0))
                .mul(PlainRows.PER_MANTISSA);
        fromArray(SPECIES, out, at).sub(size.mul(penalty)).intoArray(out, at);
    }
}
