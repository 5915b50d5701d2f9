package loadcast.app.report.chart;

import static j2html.TagCreator.tag;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;

/** Lines, bands, bars and dots on two axes. NaN leaves a gap, and what lies outside the axes is cut off. */
public final class Plot {
    private static final int TOP = 10;
    private static final int RIGHT = 22;
    private static final int BOTTOM = 42;
    private static final int CHARACTER_WIDTH = 8;
    /** Room for a stroke or a dot that lies on an edge. */
    private static final int BLEED = 4;

    private final int width;
    private final int height;
    private final int left;
    private final Axis across;
    private final Axis up;
    private final List<DomContent> marks = new ArrayList<>();

    public Plot(int width, int height, Axis across, Axis up) {
        this.width = width;
        this.height = height;
        this.across = across;
        this.up = up;
        int longest = up.ticks().stream()
                .mapToInt(tick -> tick.label().length())
                .max()
                .orElse(0);
        left = 14 + CHARACTER_WIDTH * Math.max(5, longest);
    }

    private double x(double value) {
        return left + across.fraction(value) * (width - left - RIGHT);
    }

    private double y(double value) {
        return height - BOTTOM - up.fraction(value) * (height - BOTTOM - TOP);
    }

    public void line(String style, String name, double[] xs, double[] ys) {
        StringBuilder outline = new StringBuilder();
        for (int i = 0; i < xs.length; i++) {
            if (!Double.isNaN(ys[i])) {
                boolean starts = i == 0 || Double.isNaN(ys[i - 1]);
                // A stroke of no length still shows a value that has gaps on both sides.
                outline.append(starts ? "M" : "L").append(point(xs[i], ys[i])).append(starts ? "h0" : "");
            }
        }
        add("line " + style, name, outline);
    }

    public void band(String style, String name, double[] xs, double[] lows, double[] highs) {
        StringBuilder outline = new StringBuilder();
        for (int first = 0, end = 0; first < xs.length; first = ++end) {
            for (; end < xs.length && !Double.isNaN(highs[end]); end++) {
                outline.append(end == first ? "M" : "L").append(point(xs[end], highs[end]));
            }
            for (int i = end - 1; i >= first; i--) {
                outline.append('L').append(point(xs[i], lows[i]));
            }
        }
        add("band " + style, name, outline);
    }

    public void bar(String style, String name, double from, double to, double value) {
        add(
                "bar " + style,
                name,
                "M" + Svg.point(x(from) + 1, y(0)) + "V" + Svg.round(y(value)) + "H" + Svg.round(x(to) - 1) + "V"
                        + Svg.round(y(0)) + "Z");
    }

    public void dot(String style, String name, double x, double y) {
        if (Double.isFinite(x(x) + y(y))) {
            add("dot " + style, name, "M" + point(x, y) + "h0");
        }
    }

    /** A dashed vertical line. */
    public void guide(double x) {
        marks.add(Svg.segment("guide", x(x), TOP, x(x), height - BOTTOM));
    }

    private String point(double x, double y) {
        return Svg.point(x(x), y(y));
    }

    private void add(String style, String tooltip, CharSequence outline) {
        marks.add(Svg.path(style, outline).with(tag("title").withText(tooltip)));
    }

    /** @param description for those who cannot see it */
    public DomContent draw(String description, String acrossTitle) {
        ContainerTag<?> image = Svg.image(width, height, description);
        for (Axis.Tick tick : up.ticks()) {
            double y = y(tick.value());
            image.with(
                    Svg.segment("grid", left, y, width - RIGHT, y),
                    Svg.label("tick", "end", left - 8, y + 4, tick.label()));
        }
        int base = height - BOTTOM;
        for (Axis.Tick tick : across.ticks()) {
            double x = x(tick.value());
            image.with(
                    Svg.segment("axis", x, base, x, base + 4), Svg.label("tick", "middle", x, base + 18, tick.label()));
        }
        int innerWidth = width - left - RIGHT + 2 * BLEED;
        int innerHeight = base - TOP + 2 * BLEED;
        // An inner image clips what it holds.
        DomContent area = tag("svg")
                .attr("x", left - BLEED)
                .attr("y", TOP - BLEED)
                .attr("width", innerWidth)
                .attr("height", innerHeight)
                .attr("viewBox", Svg.point(left - BLEED, TOP - BLEED) + " " + Svg.point(innerWidth, innerHeight))
                .with(marks);
        return image.with(
                Svg.segment("axis", left, base, width - RIGHT, base),
                Svg.label("tick", "middle", (left + width - RIGHT) / 2.0, height - 5, acrossTitle),
                area);
    }
}
