package loadcast.app.report.evaluation;

import java.util.List;

/**
 * What provisioning by one rule, or to one model's peak, would have cost at each headroom.
 *
 * @param steps how many were provisioned
 * @param points by rising headroom
 */
public record TradeOff(String name, long steps, List<Point> points) {
    /**
     * @param headroom capacity is the rule's level times 1 + this, on every series
     * @param overloaded the share of steps whose load was above capacity
     * @param unused capacity that stood idle over the load, each summed over all steps
     */
    public record Point(double headroom, double overloaded, double unused) {}

    public Point withoutHeadroom() {
        return points.stream().filter(point -> point.headroom == 0).findFirst().orElseThrow();
    }

    /** The least headroom that is overloaded no more than this. Its figures are NaN if no headroom is enough. */
    public Point at(double overloaded) {
        Point less = points.get(0);
        for (Point more : points) {
            if (more.overloaded <= overloaded) {
                if (less.overloaded <= overloaded) {
                    return more;
                }
                double part = (less.overloaded - overloaded) / (less.overloaded - more.overloaded);
                return new Point(
                        less.headroom + part * (more.headroom - less.headroom),
                        overloaded,
                        less.unused + part * (more.unused - less.unused));
            }
            less = more;
        }
        return new Point(Double.NaN, Double.NaN, Double.NaN);
    }
}
