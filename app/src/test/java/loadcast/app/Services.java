package loadcast.app;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** A fleet whose machines join, leave in mid-slot, change service, miss samples, jitter and drift. */
final class Services {
    static final List<String> SETTINGS = List.of("--step=4s", "--models=naive,auto", "--group-by=service,zone");
    static final int STEPS = 300;

    private static final long STEP = 4_000;
    private static final long START = 1_767_571_200_000L;

    private Services() {}

    /** The samples from one share of the way through to another. */
    static Path writeTrace(Path folder, double from, double to) throws IOException {
        Random random = new Random(1);
        List<String> rows = new ArrayList<>();
        for (int machine = 0; machine < 12; machine++) {
            long interval = machine % 4 == 0 ? STEP / 4 : machine == 3 ? STEP + 90 : STEP;
            long last = machine == 4 ? 100 * STEP + STEP / 2 : machine == 5 ? 200 * STEP : STEPS * STEP;
            for (long time = machine > 8 ? machine * STEP * 11 : machine % 4 == 1 ? STEP - 100 : 0;
                    time < last;
                    time += interval) {
                String service = machine % 3 == 0 || (machine == 7 && time > 150 * STEP) ? "web" : "db";
                rows.add("%d,%s,%s,%s,%s,z%d"
                        .formatted(
                                START + time + (machine % 4 == 1 ? random.nextInt(300) : 0),
                                machine == 2 ? "service=web" : "m" + machine,
                                40 + 20 * Math.sin((double) time / 4e4 + machine) + random.nextGaussian(),
                                50 + random.nextDouble(),
                                machine == 6 ? "" : service,
                                machine % 2));
                time += machine > 5 && random.nextInt(25) == 0 ? interval * random.nextInt(8) : 0;
            }
        }
        rows.sort(null);
        List<String> part = rows.subList((int) (from * rows.size()), (int) (to * rows.size()));
        return Files.write(
                Files.createTempFile(folder, "services", ".csv"),
                Stream.concat(Stream.of("time,machine,cpu,memory,service,zone"), part.stream())
                        .toList());
    }

    static List<String> ofGroups(Collection<String> records) {
        return records.stream()
                .filter(record -> record.matches("\\{\"machine\":\"(service|zone)=.*"))
                .toList();
    }
}
