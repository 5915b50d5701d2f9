package loadcast.app.backtest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import loadcast.app.Cli;

/** Runs {@code backtest} on made-up traces. */
public final class Backtests {
    public static final long START = 1_700_006_400;
    public static final int STEP = 300;

    private Backtests() {}

    public static Cli backtest(Object... arguments) {
        return Cli.run("backtest", arguments);
    }

    /** A trace of noisy cycles, in which each machine misses slots 100 to 104. */
    public static Path fleet(Path folder, int slots, String... machines) throws IOException {
        Random random = new Random(1);
        StringBuilder csv = new StringBuilder("time,machine,cpu,memory\n");
        for (int slot = 0; slot < slots; slot++) {
            for (int i = 0; i < machines.length && (slot < 100 || slot > 104); i++) {
                double cpu = 40 + (5 + i % 20) * Math.sin(slot / 8.0) + 10 * random.nextDouble();
                csv.append(START + (long) slot * STEP)
                        .append(",\"" + machines[i].replace("\"", "\"\"") + "\",")
                        .append((float) cpu + "," + (50 + random.nextInt(9)) + "\n");
            }
        }
        return Files.writeString(folder.resolve("fleet.csv"), csv);
    }
}
