package loadcast.app.report.chart;

import static j2html.TagCreator.tag;

import j2html.tags.ContainerTag;
import j2html.tags.DomContent;

/** The few SVG elements that charts are made of. Coordinates are pixels, from the top left. */
final class Svg {
    private Svg() {}

    static ContainerTag<?> image(int width, int height, String description) {
        return tag("svg")
                .attr("viewBox", "0 0 " + width + " " + height)
                .attr("role", "img")
                .attr("aria-label", description);
    }

    static ContainerTag<?> path(String style, CharSequence outline) {
        return tag("path").withClass(style).attr("d", outline);
    }

    static DomContent segment(String style, double x1, double y1, double x2, double y2) {
        return path(style, "M" + point(x1, y1) + "L" + point(x2, y2));
    }

    /** @param anchor start, middle or end */
    static DomContent label(String style, String anchor, double x, double y, String text) {
        return tag("text")
                .withClass(style)
                .attr("text-anchor", anchor)
                .attr("x", round(x))
                .attr("y", round(y))
                .withText(text);
    }

    static String point(double x, double y) {
        return round(x) + " " + round(y);
    }

    /** Browsers give up on a path that has a huge coordinate. */
    static double round(double pixels) {
        return Math.rint(10 * Math.max(-1e5, Math.min(1e5, pixels))) / 10;
    }
}
