package loadcast.app.report;

import static loadcast.app.backtest.Backtests.backtest;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.IntStream;
import loadcast.app.Browser;
import loadcast.app.Cli;
import loadcast.app.backtest.Backtests;
import loadcast.core.RealTraces;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebElement;

class PageInBrowserTest {
    @AutoClose
    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        browser = Browser.start();
    }

    private void open(Path trace, String models) {
        Cli run = backtest(trace, "--models", models, "--out", folder);
        assertThat(run.status()).as(run.err()).isZero();
        browser.open(folder.resolve("report.html").toUri());
    }

    @Test
    void theFirstScreenAnswersForEachMetricAndTheEvidenceFollows() throws IOException {
        open(Backtests.fleet(folder, 600, "a", "b", "c", "d"), "auto,ewma");

        assertThat(browser.texts(".card h2 a")).containsExactly("cpu", "memory");
        assertThat(browser.all(".card")).allMatch(card -> card.getRect().y + card.getRect().height < 720);
        assertThat(browser.texts("#metric-0 figcaption strong")).containsExactly("Best", "Typical", "Worst");
        assertThat(browser.all("#metric-0 figure .band.inner"))
                .hasSize(3)
                .allMatch(band -> band.getSize().width > 800 && band.getSize().height > 20);
        assertThat(browser.texts("#metric-0 svg .name")).hasSize(3);
        assertThat(browser.texts("#metric-0 td")).contains("last-value", "reactive", "trailing-p95");
        assertThat(browser.complaints()).isEmpty();
    }

    @Test
    void namesStayText() throws IOException {
        String machine = "</title></svg><b id=\"x\">bold</b> &amp; '";
        String metric = "<i id=y>load</i>";
        Path trace = Backtests.fleet(folder, 200, machine, "plain");
        Files.writeString(trace, Files.readString(trace).replace("memory", metric));
        Files.writeString(trace, "<u id=z>now</u>,plain,1,1\n", StandardOpenOption.APPEND);

        open(trace, "ewma");

        assertThat(browser.all("#x, #y, #z, script")).isEmpty();
        assertThat(browser.texts("figcaption bdi")).contains(machine, metric);
        assertThat(browser.texts("#input td")).contains(machine, metric);
        assertThat(browser.texts("#input").get(0)).contains("<u id=z>");
    }

    @Test
    void itFollowsTheColourSchemeAndFitsAPhone() throws IOException {
        open(Backtests.fleet(folder, 200, "a".repeat(300), "b"), "ewma");
        WebElement body = browser.all("body").get(0);
        String light = body.getCssValue("background-color");

        browser.setDark(true);
        browser.resize(375, 700);

        assertThat(body.getCssValue("background-color")).isNotEqualTo(light);
        assertThat(Integer.parseInt(browser.all("html").get(0).getDomProperty("scrollWidth")))
                .isLessThanOrEqualTo(375);
    }

    @Test
    void tenThousandSeriesMakeASmallPage() throws IOException {
        open(
                Backtests.fleet(
                        folder,
                        20,
                        IntStream.range(0, 5_000).mapToObj(i -> "m" + i).toArray(String[]::new)),
                "ewma");

        assertThat(browser.texts("#metric-0 td")).contains("5,000");
        assertThat(Files.size(folder.resolve("report.html"))).isLessThan(300_000);
        assertThat(Files.readAllLines(folder.resolve("series.csv"))).hasSize(1 + 2 * 10_000);
    }

    @Test
    void aRealMachineIsPlotted() {
        open(RealTraces.get("bitbrains/rnd-2013-9/12.csv.gz"), "auto");

        assertThat(browser.texts("figcaption").get(0)).contains("machine 12", "cpu");
        assertThat(browser.texts(".badge").get(0)).startsWith("Yes");
        assertThat(browser.complaints()).isEmpty();
    }
}
