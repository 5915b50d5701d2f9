package loadcast.bench.serve;

import java.util.List;
import java.util.concurrent.Callable;
import loadcast.app.broker.EmbeddedKafka;
import loadcast.app.cli.ScratchFolder;
import loadcast.core.UsageException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "The server's memory and response times while a changing fleet's forecasts arrive.")
public final class ServeSpeed implements Callable<Integer> {
    /** One step to fill the server, one to warm it, and one of each measurement. */
    private static final int FEWEST_STEPS = 5;

    @Option(names = "--series", split = ",", description = "Sizes of the fleet. Default: ${DEFAULT-VALUE}.")
    private List<Integer> sizes = List.of(10_000, 100_000);

    @Option(names = "--steps", description = "Default: ${DEFAULT-VALUE}.")
    private int steps = 9;

    @Option(names = "--rate", description = "Most forecasts a second, which sets the step. Default: ${DEFAULT-VALUE}.")
    private int rate = 12_500;

    @Option(names = "--no-browser", description = "Do without chromium and chromedriver, and so without the page.")
    private boolean noBrowser;

    @Override
    public Integer call() throws Exception {
        UsageException.require(steps >= FEWEST_STEPS, "--steps must be at least " + FEWEST_STEPS + ".");
        UsageException.require(
                sizes.stream().allMatch(size -> size >= 100) && rate >= 100,
                "--series and --rate must be at least 100.");
        try (ScratchFolder scratch = ScratchFolder.create();
                EmbeddedKafka kafka = EmbeddedKafka.start(EmbeddedKafka.ANY_PORT, scratch.path());
                FleetPage page = noBrowser ? null : new FleetPage()) {
            for (int series : sizes) {
                new Run(kafka.brokers(), scratch.path().resolve("serve.log"), series, rate, page).measure(steps);
            }
        }
        return 0;
    }
}
