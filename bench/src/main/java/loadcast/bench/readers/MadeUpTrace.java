package loadcast.bench.readers;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.SplittableRandom;

/** Rows of random load, as the native event and in each layout that has a reader. */
enum MadeUpTrace {
    JSON(""),
    PLAIN("time,machine,cpu,memory\n"),
    LABELLED("time,machine,cpu,memory,service\n"),
    SPREADSHEET("Time;Host;CPU;Memory\n"),
    WIDE("time,web-1,web-2\n"),
    BITBRAINS(
            "Timestamp [ms];\tCPU cores;\tCPU usage [%];\tMemory capacity provisioned [KB];\tMemory usage [KB];\tA;\tB\n"),
    MATERNA("Timestamp;CPU usage [%];Memory capacity provisioned [KB];Memory usage [KB];Memory usage [%]\n"),
    ALIBABA(""),
    GOOGLE(""),
    AZURE("");

    private static final long START = 1_600_000_000;
    private static final int TASKS = 10;
    private static final DateTimeFormatter GERMAN =
            DateTimeFormatter.ofPattern("dd.MM.yyyy HH:mm:ss", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final String header;

    MadeUpTrace(String header) {
        this.header = header;
    }

    /** In time order, or shuffled. */
    Path write(Path file, int rows, int machines, boolean shuffled) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write(header);
            for (long i = 0; i < rows; i++) {
                long at = shuffled ? i * Integer.MAX_VALUE % rows : i; // A prime, so each row comes once.
                out.write(row(
                        at,
                        at / machines,
                        at % machines,
                        random.nextInt(10_000) / 100.0,
                        random.nextInt(10_000) / 100.0));
                out.write('\n');
            }
        }
        return file;
    }

    private String row(long row, long slot, long machine, double cpu, double memory) {
        Instant time = Instant.ofEpochSecond(START + 60 * slot);
        long window = 300_000_000 * (2 + slot / TASKS);
        return switch (this) {
            case JSON ->
                "{\"machine\":\"m" + machine + "\",\"time\":\"" + time + "\",\"cpu\":" + cpu + ",\"memory\":" + memory
                        + "}";
            case PLAIN -> time + ",m" + machine + "," + cpu + "," + memory;
            case LABELLED -> time.getEpochSecond() + ",m" + machine + "," + cpu + "," + memory + ",s" + machine % 7;
            case SPREADSHEET ->
                GERMAN.format(time) + (";m" + machine + ";" + cpu + " %;" + memory + " GiB").replace('.', ',');
            case WIDE -> START + row + "," + cpu + "," + memory;
            case BITBRAINS -> START + row + ";\t2;\t" + cpu / 3 + ";\t8388608.0;\t" + memory + ";\t0.0;\t" + cpu / 7;
            case MATERNA ->
                GERMAN.format(Instant.ofEpochSecond(START + row))
                        + (";\"" + cpu + "\";\"4096\";\"70\";\"" + memory + '"').replace('.', ',');
            case ALIBABA ->
                "m_" + machine + "," + 10 * slot + "," + (int) cpu + "," + (int) memory + ",,,26.6,19.21,80";
            case GOOGLE ->
                window + "," + (window + 300_000_000) + ",6318371744," + slot % TASKS + "," + machine + ","
                        + (float) (cpu / 1e3) + "," + (float) (memory / 1e3)
                        + ",0.0354,0.0001421,0.0003452,0.002167,5.341e-05,0,0.002762,0.003284,20.53,0.1084,0,1,0";
            case AZURE -> 300 * slot + "," + "Ab+/".repeat(14) + (10_000_000 + machine) + ",0.5,99.5," + cpu;
        };
    }
}
