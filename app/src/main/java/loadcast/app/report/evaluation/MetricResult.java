package loadcast.app.report.evaluation;

import java.util.List;

/**
 * All series of one metric, including those that differ only by a label.
 *
 * @param leaderboard by skill over the horizon, the best first
 * @param series by machine
 */
public record MetricResult(String name, List<Standing> leaderboard, List<SeriesResult> series) {}
