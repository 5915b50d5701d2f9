package loadcast.app.report.evaluation;

import java.util.Map;
import loadcast.core.slot.Ignored;

/**
 * What is kept of one series.
 *
 * @param observed the number of slots that had a sample
 * @param missing the number that had none, between its first and its last
 * @param longestGap in slots
 * @param byModel only models that had a forecast scored
 */
public record SeriesResult(
        String machine,
        String metric,
        long observed,
        long missing,
        long longestGap,
        Map<Ignored, Long> ignored,
        Map<String, Figures> byModel) {}
