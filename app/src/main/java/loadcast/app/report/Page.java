package loadcast.app.report;

import static j2html.TagCreator.body;
import static j2html.TagCreator.each;
import static j2html.TagCreator.footer;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.link;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.style;
import static j2html.TagCreator.title;
import static java.nio.charset.StandardCharsets.UTF_8;

import j2html.tags.DomContent;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The report as one page that has no script and loads nothing. Its size does not grow with the number of series. */
final class Page implements ReportFile {
    @Override
    public String name() {
        return "report.html";
    }

    @Override
    public String signature() {
        return "<!DOCTYPE html>\n<!-- Written by loadcast backtest. -->\n";
    }

    @Override
    public void write(Report report, Writer out) throws IOException {
        List<Finding> findings = report.findingsOnPage();
        DomContent metrics = each(IntStream.range(0, findings.size())
                .mapToObj(i -> new MetricSection(findings.get(i), report.scoring()).draw(Summary.anchor(i))));
        String files = Sheets.ALL.stream().map(CsvSheet::name).collect(Collectors.joining(", "));
        out.write(signature());
        out.write(html(
                        head(
                                meta().withCharset("utf-8"),
                                meta().attr("http-equiv", "Content-Security-Policy")
                                        .withContent("default-src 'none'; style-src 'unsafe-inline'; img-src data:"),
                                meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                                link().withRel("icon").withHref("data:,"),
                                title("loadcast backtest"),
                                style(rawHtml(styleSheet()))),
                        body(
                                main(Summary.draw(report), metrics, InputSection.draw(report)),
                                footer("The same figures, for every metric and series, are beside this page: " + files
                                        + ".")))
                .withLang("en")
                .render());
    }

    private static String styleSheet() throws IOException {
        try (InputStream in = Objects.requireNonNull(Page.class.getResourceAsStream("report.css"))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
