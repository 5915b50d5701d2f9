package loadcast.bench.serve;

import com.sun.security.auth.module.UnixSystem;
import java.io.File;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import loadcast.bench.Programs;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Opens the fleet page in a headless Chromium. */
final class FleetPage implements AutoCloseable {
    /** The page's own clock, from the start of the navigation to the frame after the first machine is in the table. */
    private static final String UNTIL_DRAWN = """
            const done = arguments[0];
            const look = () => document.querySelector("tbody a")
                ? requestAnimationFrame(() => done(performance.now()))
                : setTimeout(look, 5);
            look();""";

    private final ChromeDriver driver;

    FleetPage() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(find("chromium"))
                .addArguments("--headless", "--disable-background-networking", "--disable-component-update");
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(find("chromedriver"))
                        .build(),
                options);
        driver.manage().timeouts().scriptTimeout(Duration.ofMinutes(1));
    }

    private static File find(String program) {
        return new File(Programs.run(List.of("which", program)).output().strip());
    }

    /** With nothing cached. */
    double millisToOpen(URI page) {
        driver.executeCdpCommand("Network.clearBrowserCache", Map.of());
        driver.get(page.toString());
        Number millis = (Number) Objects.requireNonNull(driver.executeAsyncScript(UNTIL_DRAWN));
        // Left open, it would go on asking.
        driver.get("about:blank");
        return millis.doubleValue();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
