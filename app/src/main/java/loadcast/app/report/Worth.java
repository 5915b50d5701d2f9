package loadcast.app.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import loadcast.app.report.evaluation.MetricResult;
import loadcast.app.report.evaluation.TradeOff;

/**
 * Provisioning to one model's peak as it is published, and every rival at the headroom that makes it overloaded for the
 * same share of time. Only the rivals' headroom is chosen in hindsight, which favours them.
 *
 * @param rows the model's first
 */
record Worth(List<Row> rows) {
    record Row(TradeOff tradeOff, boolean isRule, TradeOff.Point point) {
        String name() {
            return isRule ? tradeOff.name() : tradeOff.name() + " peak";
        }
    }

    /** Empty if nothing was provisioned, or if there was no load. */
    static Optional<Worth> of(MetricResult metric, String model) {
        return metric.peaks().stream()
                .filter(peak -> peak.name().equals(model))
                .filter(peak -> Double.isFinite(peak.withoutHeadroom().unused()))
                .findFirst()
                .map(peak -> against(metric, peak));
    }

    private static Worth against(MetricResult metric, TradeOff peak) {
        TradeOff.Point own = peak.withoutHeadroom();
        List<Row> rows = new ArrayList<>(List.of(new Row(peak, false, own)));
        metric.rules().forEach(rule -> rows.add(new Row(rule, true, rule.at(own.overloaded()))));
        metric.peaks().stream()
                .filter(other -> !other.name().equals(peak.name()))
                .forEach(other -> rows.add(new Row(other, false, other.at(own.overloaded()))));
        return new Worth(rows);
    }

    TradeOff.Point own() {
        return rows.get(0).point();
    }

    /** The rule that leaves the least unused. One that never gets there comes last. */
    Row bestRule() {
        return rows.stream()
                .filter(Row::isRule)
                .min(Comparator.comparingDouble(row -> row.point().unused()))
                .orElseThrow();
    }

    /** The share of a rival's unused capacity that the model's peak saves; NaN if the rival leaves none. */
    double saving(Row rival) {
        return rival.point().unused() > 0 ? 1 - own().unused() / rival.point().unused() : Double.NaN;
    }

    double saving() {
        return saving(bestRule());
    }
}
