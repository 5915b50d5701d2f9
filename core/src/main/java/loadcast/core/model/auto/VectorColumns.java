package loadcast.core.model.auto;

import static jdk.incubator.vector.FloatVector.broadcast;
import static jdk.incubator.vector.FloatVector.fromArray;
import static loadcast.core.kernel.Lanes.LANES;
import static loadcast.core.kernel.Lanes.SPECIES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;

/** {@link PlainColumns} on the Vector API. Floats are compared by their bits, as integers take one instruction. */
final class VectorColumns implements Columns {
    @Override
    public void markPeaks(float[] stack, int rows, Table table) {
        int peakBlock = table.peakLane / LANES * LANES;
        for (int row = 0; row < rows * table.width; row += table.width) {
            int highest = Integer.MIN_VALUE;
            for (int t = 0; t <= table.horizon; t += LANES) {
                IntVector bits = fromArray(SPECIES, stack, row + t)
                        .add(fromArray(SPECIES, table.pastHorizon, t))
                        .reinterpretAsInts();
                IntVector flips = bits.lanewise(VectorOperators.ASHR, 31).and(Integer.MAX_VALUE);
                highest = Math.max(
                        highest, bits.lanewise(VectorOperators.XOR, flips).reduceLanes(VectorOperators.MAX));
            }
            // A whole vector is stored, since a load that follows a narrower store has to wait for it.
            fromArray(SPECIES, stack, row + peakBlock)
                    .blend(
                            Float.intBitsToFloat(flipped(highest)),
                            fromArray(SPECIES, table.laneNumbers, peakBlock).eq((float) table.peakLane))
                    .intoArray(stack, row + peakBlock);
        }
    }

    @Override
    public void sort(float[] stack, int rows, int width, float lowest, float highest) {
        int least = flipped(Float.floatToRawIntBits(lowest));
        int most = flipped(Float.floatToRawIntBits(highest));
        flipNegatives(stack, rows * width, lowest);
        for (int t = 0; t < width; t += LANES) {
            sortAsIntegers(stack, rows, width, t, least, most);
        }
        flipNegatives(stack, rows * width, lowest);
    }

    @Override
    public void summarize(
            float[] stack, int rows, int width, float[] medians, int medianAt, float[] centres, int centreAt) {
        int trimmed = Columns.trimmed(rows);
        for (int t = 0; t < width; t += LANES) {
            FloatVector median = fromArray(SPECIES, stack, Columns.lowerMiddle(rows) * width + t)
                    .mul(0.5f)
                    .add(fromArray(SPECIES, stack, Columns.upperMiddle(rows) * width + t)
                            .mul(0.5f));
            FloatVector offsets = broadcast(SPECIES, 0);
            for (int row = trimmed; row < rows - trimmed; row++) {
                offsets = offsets.add(fromArray(SPECIES, stack, row * width + t).sub(median));
            }
            median.intoArray(medians, medianAt + t);
            median.add(offsets.mul(1f / (rows - 2 * trimmed))).intoArray(centres, centreAt + t);
        }
    }

    /** Makes a float's bits order as integers do, or undoes that. */
    private static int flipped(int bits) {
        return bits ^ (bits >> 31 & Integer.MAX_VALUE);
    }

    /** If none will be left, their order among themselves does not matter. */
    private static void flipNegatives(float[] stack, int count, float lowest) {
        for (int at = 0; lowest < 0 && at < count; at += LANES) {
            IntVector bits = fromArray(SPECIES, stack, at).reinterpretAsInts();
            IntVector flips = bits.lanewise(VectorOperators.ASHR, 31).and(Integer.MAX_VALUE);
            bits.lanewise(VectorOperators.XOR, flips).reinterpretAsFloats().intoArray(stack, at);
        }
    }

    /** Each place takes each new value, held between the place below it and itself. */
    private static void sortAsIntegers(float[] stack, int rows, int width, int t, int lowest, int highest) {
        IntVector s0 = broadcast(SPECIES, Float.POSITIVE_INFINITY).reinterpretAsInts(),
                s1 = s0,
                s2 = s0,
                s3 = s0,
                s4 = s0,
                s5 = s0;
        IntVector s6 = s0, s7 = s0, s8 = s0, s9 = s0, s10 = s0, s11 = s0;
        for (int at = t; at < rows * width; at += width) {
            IntVector value = fromArray(SPECIES, stack, at)
                    .reinterpretAsInts()
                    .max(lowest)
                    .min(highest);
            s11 = s11.min(value).max(s10);
            s10 = s10.min(value).max(s9);
            s9 = s9.min(value).max(s8);
            s8 = s8.min(value).max(s7);
            s7 = s7.min(value).max(s6);
            s6 = s6.min(value).max(s5);
            s5 = s5.min(value).max(s4);
            s4 = s4.min(value).max(s3);
            s3 = s3.min(value).max(s2);
            s2 = s2.min(value).max(s1);
            s1 = s1.min(value).max(s0);
            s0 = s0.min(value);
        }
        s0.reinterpretAsFloats().intoArray(stack, t);
        s1.reinterpretAsFloats().intoArray(stack, t + width);
        s2.reinterpretAsFloats().intoArray(stack, t + 2 * width);
        s3.reinterpretAsFloats().intoArray(stack, t + 3 * width);
        s4.reinterpretAsFloats().intoArray(stack, t + 4 * width);
        s5.reinterpretAsFloats().intoArray(stack, t + 5 * width);
        s6.reinterpretAsFloats().intoArray(stack, t + 6 * width);
        s7.reinterpretAsFloats().intoArray(stack, t + 7 * width);
        s8.reinterpretAsFloats().intoArray(stack, t + 8 * width);
        s9.reinterpretAsFloats().intoArray(stack, t + 9 * width);
        s10.reinterpretAsFloats().intoArray(stack, t + 10 * width);
        s11.reinterpretAsFloats().intoArray(stack, t + 11 * width);
    }
}
