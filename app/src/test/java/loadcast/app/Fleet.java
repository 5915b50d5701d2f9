package loadcast.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A small fleet with the ways of real ones, as a trace and as events, and what a backtest makes of it. */
public record Fleet(List<Sample> samples) {
    public static final List<String> SETTINGS =
            List.of("--step=60s", "--models=naive,vmwpd,auto", "--keep-labels=service");
    public static final int STEPS = 240;

    private static final long START = 1_767_571_200_000L;

    public record Sample(long time, String machine, double cpu, double memory) {}

    /** Every machine is regular at the end, so that its last slot closes without a drain. */
    public static Fleet create() {
        Random random = new Random(1);
        List<Sample> samples = new ArrayList<>();
        for (int machine = 0; machine < 6; machine++) {
            int interval = machine == 0 ? 10_000 : 60_000;
            int jitter = machine == 1 ? 2_000 : 1;
            for (long time = machine == 2 ? 1_800_000 : 0; time < STEPS * 60_000L; time += interval) {
                boolean missed = machine >= 3 && time / 60_000 % 50 > 44;
                double cpu = 40 + 20 * Math.sin((double) time / 6e5 + machine) + random.nextGaussian();
                Sample sample = new Sample(
                        START + time + random.nextInt(jitter) - jitter / 2,
                        "m" + machine,
                        cpu,
                        50 + random.nextDouble());
                for (int copies = missed ? 0 : random.nextInt(30) == 0 ? 2 : 1; copies > 0; copies--) {
                    samples.add(sample);
                }
            }
        }
        samples.sort(Comparator.comparingLong(Sample::time));
        return new Fleet(samples);
    }

    /** The samples from one share of the way through to another. */
    public Fleet part(double from, double to) {
        return new Fleet(samples.subList((int) (from * samples.size()), (int) (to * samples.size())));
    }

    public List<String> events() {
        return samples.stream()
                .map(sample -> "{\"machine\":\"%s\",\"time\":%s,\"cpu\":%s,\"memory\":%s,\"service\":\"web\"}"
                        .formatted(sample.machine(), sample.time(), sample.cpu(), sample.memory()))
                .toList();
    }

    public Path writeTrace(Path folder) throws IOException {
        Stream<String> rows = samples.stream()
                .map(sample ->
                        "%s,%s,%s,%s,web".formatted(sample.time(), sample.machine(), sample.cpu(), sample.memory()));
        return Files.write(
                Files.createTempFile(folder, "fleet", ".csv"),
                Stream.concat(Stream.of("time,machine,cpu,memory,service"), rows)
                        .toList());
    }

    public Records backtest(Path folder) throws IOException {
        return Records.of(folder, "backtest", writeTrace(folder), SETTINGS);
    }

    /** The lines of {@code --forecasts} and {@code --scores}. */
    public record Records(List<String> forecasts, List<String> scores) {
        public static Records of(Path folder, Object... command) throws IOException {
            Path forecasts = folder.resolve("forecasts.jsonl");
            Path scores = folder.resolve("scores.jsonl");
            Cli.succeed(command, "--forecasts", forecasts, "--scores", scores);
            return new Records(Files.readAllLines(forecasts), Files.readAllLines(scores));
        }

        public void assertSameAs(Records expected) {
            assertSameLines(forecasts, expected.forecasts);
            assertSameLines(scores, expected.scores);
        }
    }

    /** In any order. A failure shows the first difference, and not thousands of lines. */
    public static void assertSameLines(Collection<String> actual, Collection<String> expected) {
        List<String> got = actual.stream().sorted().toList();
        List<String> wanted = expected.stream().sorted().toList();
        assertThat(wanted).isNotEmpty();
        for (int i = 0; i < Math.min(got.size(), wanted.size()); i++) {
            assertThat(got.get(i)).isEqualTo(wanted.get(i));
        }
        assertThat(got.size()).isEqualTo(wanted.size());
    }
}
