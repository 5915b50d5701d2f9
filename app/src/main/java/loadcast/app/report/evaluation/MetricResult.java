package loadcast.app.report.evaluation;

import java.util.List;

/**
 * All series of one metric, including those that differ only by a label.
 *
 * @param leaderboard by skill over the horizon, the best first; models that ran on fewer series come last
 * @param series by machine
 * @param rules what provisioning by each {@link Rule} would have cost
 * @param peaks the same for each model that provisioned the same steps, in the order of the leaderboard
 */
public record MetricResult(
        String name,
        List<Standing> leaderboard,
        List<SeriesResult> series,
        List<TradeOff> rules,
        List<TradeOff> peaks) {}
