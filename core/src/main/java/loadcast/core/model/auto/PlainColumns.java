package loadcast.core.model.auto;

import java.util.Arrays;
import loadcast.core.model.Averages;

/** Plain loops: the fallback, and the definition of the bits that {@link VectorColumns} must give. */
final class PlainColumns implements Columns {
    @Override
    public void markPeaks(float[] stack, int rows, Table table) {
        for (int row = 0; row < rows; row++) {
            table.markPeak(stack, row * table.width);
        }
    }

    @Override
    public void sort(float[] stack, int rows, int width, float lowest, float highest) {
        for (int i = 0; i < rows * width; i++) {
            stack[i] = Averages.within(stack[i], lowest, highest);
        }
        Arrays.fill(stack, rows * width, MOST_SORTED * width, Float.POSITIVE_INFINITY);
        for (int t = 0; t < width; t++) {
            for (int r = 1; r < rows; r++) {
                float moving = stack[r * width + t];
                int at = r * width + t;
                for (; at >= width && moving < stack[at - width]; at -= width) {
                    stack[at] = stack[at - width];
                }
                stack[at] = moving;
            }
        }
    }

    @Override
    public void summarize(
            float[] stack, int rows, int width, float[] medians, int medianAt, float[] centres, int centreAt) {
        int trimmed = Columns.trimmed(rows);
        for (int t = 0; t < width; t++) {
            float median =
                    stack[Columns.lowerMiddle(rows) * width + t] / 2 + stack[Columns.upperMiddle(rows) * width + t] / 2;
            float offsets = 0;
            for (int row = trimmed; row < rows - trimmed; row++) {
                offsets += stack[row * width + t] - median;
            }
            medians[medianAt + t] = median;
            centres[centreAt + t] = median + offsets * (1f / (rows - 2 * trimmed));
        }
    }
}
