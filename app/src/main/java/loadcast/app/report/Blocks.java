package loadcast.app.report;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.p;
import static j2html.TagCreator.span;
import static j2html.TagCreator.tbody;
import static j2html.TagCreator.td;
import static j2html.TagCreator.th;
import static j2html.TagCreator.thead;
import static j2html.TagCreator.tr;

import j2html.TagCreator;
import j2html.tags.DomContent;
import j2html.tags.specialized.DivTag;
import java.util.List;
import java.util.function.Function;
import loadcast.app.report.evaluation.Scoring;
import loadcast.core.model.ModelKind;

/** What the page's sections are built from. j2html escapes all text. */
final class Blocks {
    private static final int MODEL_COLOURS = 8;

    /** One column of a table of {@code T}. */
    record Column<T>(String heading, boolean isFigure, Function<T, DomContent> cell) {
        static <T> Column<T> names(String heading, Function<T, DomContent> cell) {
            return new Column<>(heading, false, cell);
        }

        static <T> Column<T> figures(String heading, Function<T, String> cell) {
            return new Column<>(heading, true, cell.andThen(TagCreator::text));
        }
    }

    private Blocks() {}

    static DivTag panel(String title, DomContent... content) {
        return div(h3(title)).with(content).withClass("panel");
    }

    static DomContent note(String text) {
        return p(text).withClass("note");
    }

    static <T> DomContent table(List<T> rows, List<Column<T>> columns) {
        return scrolling(TagCreator.table(
                thead(tr(each(columns, column -> th(column.heading).withCondClass(column.isFigure, "figure")))),
                tbody(each(
                        rows,
                        row -> tr(each(
                                columns,
                                column -> td(column.cell.apply(row)).withCondClass(column.isFigure, "figure")))))));
    }

    /** For what is wider than a phone. */
    static DomContent scrolling(DomContent content) {
        return div(content).withClass("scrolling");
    }

    /** A user's text, which cannot turn the direction of the text around it. */
    static DomContent name(String name) {
        return TagCreator.bdi(name);
    }

    /** A name with the swatch of its line. */
    static DomContent key(String style, String name) {
        return span(name).withClass("key " + style);
    }

    static DomContent legend(List<DomContent> keys) {
        return p().with(keys).withClass("legend");
    }

    /** The style of a model's lines, the same throughout the page. */
    static String colour(String model, Scoring scoring) {
        List<String> others = scoring.settings().models().stream()
                .map(ModelKind::id)
                .filter(id -> !id.equals(scoring.baseline()))
                .toList();
        return model.equals(scoring.baseline())
                ? "baseline"
                : "model" + Math.floorMod(others.indexOf(model), MODEL_COLOURS);
    }
}
