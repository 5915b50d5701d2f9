package loadcast.app.report.evaluation;

/**
 * One model's row in the leaderboard of one metric.
 *
 * @param series how many had a forecast scored
 * @param better how many of them had a lower MAE than the last value, over the horizon
 * @param worse how many had a higher one
 * @param errorByLead for each scored lead, the geometric mean over series of MAE / the last value's MAE one step ahead
 */
public record Standing(
        String model,
        int series,
        int better,
        int worse,
        Figures figures,
        double[] errorByLead,
        double microsPerSample) {}
