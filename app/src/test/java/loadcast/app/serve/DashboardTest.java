package loadcast.app.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static loadcast.app.serve.TestServer.NOW;
import static loadcast.app.serve.TestServer.STEP;
import static loadcast.app.serve.TestServer.encode;
import static loadcast.app.serve.TestServer.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import loadcast.app.Browser;
import loadcast.app.broker.EmbeddedKafka;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.TopicAdmin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

@Timeout(600)
class DashboardTest {
    private static Browser browser;

    @TempDir
    Path folder;

    @BeforeAll
    static void startBrowser() {
        browser = Browser.start();
    }

    @AfterEach
    void leaveThePage() {
        browser.open(URI.create("about:blank"));
        browser.complaints();
    }

    @AfterAll
    static void closeBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    /** In one call, since the page may change between two. */
    private static List<String> texts(String selector) {
        Object texts = script("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector);
        return ((List<?>) texts).stream().map(String::valueOf).toList();
    }

    private static Object script(String code, Object... arguments) {
        return browser.driver().executeScript(code, arguments);
    }

    private static void expect(String selector, String... texts) {
        patiently().untilAsserted(() -> assertThat(texts(selector)).containsExactly(texts));
    }

    private static WebElement find(String selector) {
        return patiently()
                .until(() -> browser.all(selector), found -> !found.isEmpty())
                .get(0);
    }

    private static Object chart() {
        find(".outlook canvas");
        return script("return new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
                + ".then(() => document.querySelector('.outlook canvas').toDataURL())");
    }

    @Test
    void aMachineIsFoundAmongTenThousandAndItsChartMoves() {
        try (TestServer server = TestServer.ready("--modes-topic=modes")) {
            for (int i = 0; i < 10_000; i++) {
                server.add(new Written("web-" + i, NOW).values(20, i == 4_242 ? 97 : 60));
            }
            browser.open(server.uri("/"));
            expect(".pager .note", "1–50 of 10,000 series");
            find(".pager a[href]").click();
            expect(".pager .note", "51–100 of 10,000 series");
            find("th a[href*='sort=peak']").click();
            expect("tbody tr:first-child .name", "web-4242");
            find("input").sendKeys("WEB-7777");
            expect("tbody .name", "web-7777");
            browser.driver().navigate().refresh();
            expect("tbody .name", "web-7777");
            find("tbody .name").click();
            expect(".tile:first-child strong", "20.0%");
            Object before = chart();
            assertThat(chart()).isEqualTo(before);

            server.add(new Written("web-7777", server.clock.addAndGet(STEP)).values(55, 80));
            expect(".tile:first-child strong", "55.0%");
            assertThat(chart()).isNotEqualTo(before);
            server.view.add("modes", """
        {"machine":"web-7777","metric":"cpu","time":%d,"step_seconds":300,"observed":55,"modes":[50,4],\
        "frequencies":[0,0.25],"alpha":2000,"residual":1,"smoothed":54}""".formatted(NOW).getBytes(UTF_8), 0);
            expect(".modes .key", "Mode 1, the level", "Mode 2, period 20 min", "Residual");
            Object light = chart();
            browser.setDark(true);
            patiently().until(() -> !chart().equals(light));
            assertThat(browser.complaints()).isEmpty();
        }
    }

    @Test
    void largeValuesHaveMetricPrefixesAndAnEmptyViewSaysWhatThatMeans() {
        try (TestServer server = TestServer.ready()) {
            server.add(
                    new Written("a", NOW).metric("bytes").values(1e10f, 4e10f),
                    new Written("b", NOW).metric("load").values(1, 2));
            browser.open(server.uri("/"));
            expect("tbody .peak", "40G", "2.00");
            find("a.tile[href*='view=hot']").click();
            patiently().untilAsserted(() -> assertThat(texts("main strong")).contains("Nothing is running hot"));
        }
    }

    @Test
    void aNameFullOfMarkupStaysTextOnEveryPageAndFitsAPhone() {
        String name = "<img src=x onerror=\"alert('a')\">/../a%2Fb?c=d&e#f\\节点" + "x".repeat(80);
        try (TestServer server = TestServer.ready()) {
            server.add(new Written(name, NOW).metric(name).model(name).labels(Map.of(name, name)));
            server.addReject(name, "</pre>" + name);
            browser.open(server.uri("/"));
            browser.resize(375, 700);
            expect("tbody .name", name);
            expect("option", "All metrics", name);
            assertTextThatFits();
            script("document.querySelector('tbody .name').click()");
            expect("h1", name);
            expect(".models .name", name);
            assertTextThatFits();
            find("nav a[href='#/pipeline']").click();
            expect(".reason pre", "</pre>" + name);
            assertTextThatFits();
            browser.open(server.uri("/#/machine?name=" + encode("other" + name)));
            expect(".notice strong", "Never seen");
            assertTextThatFits();
            assertThat(server.get("/")
                            .headers()
                            .firstValue("Content-Security-Policy")
                            .orElseThrow())
                    .startsWith("default-src 'none'; script-src 'self';")
                    .doesNotContain("unsafe");
        }
    }

    private static void assertTextThatFits() {
        assertThat(browser.all("main img")).isEmpty();
        assertThat(browser.complaints()).isEmpty();
        assertThat(script("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }

    @Test
    void theTokenIsAskedForOnceAndStaysOutOfEveryAddress() throws Exception {
        try (TestServer server = TestServer.ready("--token-file", Files.writeString(folder.resolve("t"), "s3cret"))) {
            server.add(new Written("web-1", NOW));
            browser.open(server.uri("/#/machine?name=web-1"));
            WebElement field = find("input[type=password]");
            field.sendKeys("s3", Keys.ENTER);
            expect("#alerts strong", "Wrong token");
            field.sendKeys("cret", Keys.ENTER);
            expect("h1", "web-1");
            browser.driver().navigate().refresh();
            expect("h1", "web-1");
            assertThat(script("return performance.getEntries().map(e => e.name) + location.href"))
                    .asString()
                    .contains("api/machine")
                    .doesNotContain("s3cret");
        }
    }

    @Test
    void whenTheBrokerGoesAwayThePageSaysSoTheScalerAgesOutAndBothRecover() throws Exception {
        EmbeddedKafka kafka = EmbeddedKafka.start(EmbeddedKafka.ANY_PORT, folder);
        Brokers brokers = kafka.brokers();
        try (TestServer server = TestServer.following(brokers)) {
            try (kafka;
                    TopicAdmin admin = new TopicAdmin(brokers)) {
                server.view.topics().outputs().forEach(topic -> admin.create(new NewTopic(topic, 1, (short) 1)));
                send(brokers, new Written("web-1", NOW));
                browser.open(server.uri("/"));
                expect("td.state", "OK");
                expect("#alerts strong");
            }
            expect("#alerts strong", "Kafka is away");
            assertThat(server.value("web-1/cpu")).isEqualTo(60);
            assertThat(server.status("/readyz")).isEqualTo(200);
            assertThat(server.samples()).contains("loadcast_serve_kafka_up 0.0");
            long later = server.clock.addAndGet(4 * STEP);
            assertThat(server.reason("web-1/cpu")).isEqualTo("no-kafka");
            expect("td.state", "No Kafka");

            int port = URI.create("kafka://" + brokers.bootstrapServers()).getPort();
            try (EmbeddedKafka again = EmbeddedKafka.start(port, folder)) {
                send(again.brokers(), new Written("web-1", later).values(50, 70));
                expect("td.state", "OK");
                expect("#alerts strong");
                assertThat(server.value("web-1/cpu")).isEqualTo(70);
                assertThat(server.view.records()).isEqualTo(2);
                assertThat(server.said).hasSizeGreaterThanOrEqualTo(2).endsWith("Kafka answers.");
            }
        }
        expect("#alerts strong", "The server does not answer");
    }

    private static void send(Brokers brokers, Written forecast) throws Exception {
        try (Producer<byte[], byte[]> producer = brokers.newProducer()) {
            producer.send(new ProducerRecord<>("loadcast.forecasts", forecast.forecast()))
                    .get();
        }
    }
}
