package loadcast.dist;

import static loadcast.dist.Processes.await;
import static loadcast.dist.Processes.succeed;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import loadcast.app.Fleet;
import loadcast.connectors.kafka.Delivery;
import org.apache.flink.util.IOUtils;
import org.apache.kafka.common.record.CompressionType;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

/** The released jar on a JobManager, two TaskManagers and a broker, each in its own process, against a backtest. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SessionClusterIT {
    private static final Fleet FLEET = Fleet.create();
    /** With the side branch on for every machine, so that both TaskManagers load ND4J. */
    private static final List<String> SETTINGS =
            List.of("--step=60s", "--metrics=cpu", "--models=auto,rnn", "--deep-machines=m.*");

    /** How long each part of the input takes to send. A kill comes at some moment of it. */
    private static final Duration SENDING = Duration.ofSeconds(3);

    /** The logs of a failed test stay there. */
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    static Path folder;

    private static Flink flink;
    private static Broker broker;
    private static List<Daemon> cluster;
    private static Fleet.Records backtest;

    @BeforeAll
    static void start() throws Exception {
        flink = new Flink(folder.resolve("flink"));
        broker = new Broker(folder);
        cluster = List.of(
                flink.start(List.of("jobmanager")),
                flink.start(List.of("taskmanager")),
                flink.start(List.of("taskmanager")));
        backtest = Fleet.Records.of(folder, "backtest", FLEET.writeTrace(folder), SETTINGS);
        assertThat(backtest.forecasts())
                .anyMatch(line -> line.contains("\"rnn\"") && line.contains("\"status\":\"ok\""));
        await("the TaskManagers")
                .until(() -> flink.rest("/overview").get("taskmanagers").asInt() == 2);
    }

    @AfterAll
    static void stop() throws Exception {
        IOUtils.closeAll(flink, broker);
    }

    private static ProcessBuilder flinkRun(List<String> forFlink, Object... forJob) {
        return flink.script("flink", "run", "-d", checkpoints(), forFlink, Release.JOB_JAR, forJob);
    }

    private static String checkpoints() {
        return "-Dexecution.checkpointing.dir=" + folder.resolve("checkpoints").toUri();
    }

    /** Returns the job's id. */
    private static String submit(List<String> forFlink, Object... forJob) throws Exception {
        return find("JobID (\\w+)", succeed(flinkRun(forFlink, forJob)));
    }

    /** Returns the savepoint. */
    private static String stopJob(String job) throws Exception {
        flink.awaitCheckpoint(job);
        return find(
                "Path: (\\S+)",
                succeed(flink.script(
                        "flink", "stop", "-p", folder.resolve("savepoints").toUri(), job)));
    }

    private static String find(String pattern, String output) {
        assertThat(output).containsPattern(pattern);
        return Pattern.compile(pattern)
                .matcher(output)
                .results()
                .findFirst()
                .orElseThrow()
                .group(1);
    }

    private static void assertRefused(ProcessBuilder command, String message) throws Exception {
        Processes.Result result = Processes.run(command);
        assertThat(result.output()).contains(message).hasLineCount(1);
        assertThat(result.status()).isOne();
    }

    @Test
    @Order(1)
    void whatCannotWorkIsRefusedInOneLine() throws Exception {
        List<String> options = broker.options("refused", "refused");
        assertRefused(
                flink.script("flink", "run", Release.JOB_JAR, options, SETTINGS), "no durable checkpoint directory");
        assertRefused(flink.withoutDeepLibraries(flinkRun(List.of(), options, SETTINGS)), "in Flink's lib/");
        broker.create("refused");
        assertRefused(
                flinkRun(List.of("-s", folder.resolve("nowhere").toUri().toString()), options, SETTINGS),
                "Cannot find checkpoint or savepoint");
    }

    @Test
    @Order(2)
    void threeSubmissionsGoOnFromEachOthersSavepointsReadEveryCodecAndLeakNothing() throws Exception {
        record Submission(int parallelism, String backend, List<CompressionType> codecs) {}
        List<Submission> submissions = List.of(
                new Submission(3, "rocksdb", List.of(CompressionType.ZSTD, CompressionType.SNAPPY)),
                new Submission(4, "hashmap", List.of(CompressionType.LZ4, CompressionType.GZIP)),
                new Submission(3, "rocksdb", List.of(CompressionType.SNAPPY, CompressionType.ZSTD)));
        broker.create("rescaled");
        Path config = Files.write(folder.resolve("job options.conf"), SETTINGS);
        List<String> restore = List.of();
        List<Footprint> after = new ArrayList<>();
        int sixths = 0;
        for (Submission submission : submissions) {
            for (CompressionType codec : submission.codecs()) {
                broker.send(FLEET.part(sixths / 6.0, ++sixths / 6.0), "rescaled", codec, Duration.ZERO);
            }
            List<String> forFlink = new ArrayList<>(restore);
            forFlink.addAll(
                    List.of("-p", "" + submission.parallelism(), "-Dstate.backend.type=" + submission.backend()));
            String job = submit(
                    forFlink,
                    broker.options("rescaled", "rescaled"),
                    "--config",
                    config,
                    "--delivery=exactly-once",
                    "--kafka-property=compression.type=zstd");
            double enough = (sixths - 0.5) / 6 * backtest.forecasts().size();
            await("forecasts").until(() -> broker.distinctForecasts("rescaled") > enough);
            if (sixths == 6) {
                broker.awaitAllOf(backtest, "rescaled");
            }

            JsonNode checkpointing = flink.rest("/jobs/" + job + "/checkpoints/config");
            assertThat(checkpointing.get("state_backend").asText()).containsIgnoringCase(submission.backend());
            assertThat(checkpointing.get("interval").asInt())
                    .as("config.yaml's")
                    .isEqualTo(1_000);
            assertThat(flink.rest("/jobs/" + job).at("/vertices/0/parallelism").asInt())
                    .isEqualTo(submission.parallelism());
            restore = List.of("-s", stopJob(job));
            assertThat(flink.rest("/jobs/" + job + "/exceptions").at("/exceptionHistory/entries"))
                    .isEmpty();
            await("the TaskManagers to delete the jar").until(() -> !flink.holdsJarOf(job));
            after.add(Footprint.of(cluster, flink.scratch()));
        }
        System.out.println("After each submission: " + after);
        broker.assertOutputIs(backtest, "rescaled", Delivery.EXACTLY_ONCE);

        // On a TaskManager, ND4J's threads keep the first job's classes, and a cache in Java 17 keeps the newest's.
        await("the cluster to let go").untilAsserted(() -> {
            Footprint last = Footprint.of(cluster, flink.scratch());
            assertThat(last.jobLoaders()).isLessThanOrEqualTo(after.get(1).jobLoaders());
            assertThat(last.metaspaceKb()).isLessThan(after.get(1).metaspaceKb() + 3_000);
            assertThat(last.diskKb()).isLessThan(after.get(0).diskKb() + 1_000);
        });

        // Without -d, the client is still there when the tasks refuse the state.
        Processes.Result refused = Processes.run(flink.script(
                "flink",
                "run",
                checkpoints(),
                restore,
                Release.JOB_JAR,
                broker.options("rescaled", "rescaled"),
                "--step=5m"));
        assertThat(refused.output()).contains("--step 1m, not 5m").hasLineCount(2);
        assertThat(refused.status()).isOne();
    }

    private enum Victim {
        TASK_MANAGER,
        BROKER,
        RUN
    }

    /** The job runs twice over one topic, on the cluster and as {@code run}, so that the broker's death hits both. */
    @Test
    @Order(3)
    void killsAtRandomMomentsLoseAndChangeNothing() throws Exception {
        int kills = Integer.getInteger("cluster.kills", Victim.values().length);
        Random random = new Random(Long.getLong("cluster.seed", 1));
        Delivery delivery = Delivery.valueOf(System.getProperty("cluster.delivery", "EXACTLY_ONCE"));
        List<Victim> victims = new ArrayList<>(IntStream.range(0, kills)
                .mapToObj(kill -> Victim.values()[kill % 3])
                .toList());
        Collections.shuffle(victims, random);

        broker.create("killed");
        List<Object> options = List.of(SETTINGS, "--delivery=" + delivery);
        try (Daemon run = new Daemon(
                Release.loadcast(
                        "run",
                        broker.options("killed", "run"),
                        options,
                        "--parallelism=1",
                        "--checkpoint-interval=1s",
                        "--state-dir",
                        folder.resolve("state")),
                folder.resolve("run.log"))) {
            // Three subtasks need both TaskManagers.
            String job = submit(List.of("-p", "3"), broker.options("killed", "cluster"), options);
            for (int part = 0; part <= kills; part++) {
                Fleet samples = FLEET.part(part / (kills + 1.0), (part + 1) / (kills + 1.0));
                FutureTask<Void> sending = new FutureTask<>(() -> {
                    broker.send(samples, "killed", CompressionType.NONE, SENDING);
                    return null;
                });
                new Thread(sending).start();
                if (part > 0) {
                    Daemon victim = Map.of(
                                    Victim.TASK_MANAGER,
                                    cluster.get(1 + random.nextInt(2)),
                                    Victim.BROKER,
                                    broker.process(),
                                    Victim.RUN,
                                    run)
                            .get(victims.get(part - 1));
                    Thread.sleep(random.nextLong(SENDING.toMillis()));
                    victim.kill9();
                    victim.start();
                }
                sending.get();
                // Now and then, the next kill comes while the jobs are still recovering.
                if (part < Victim.values().length || random.nextInt(4) > 0) {
                    double enough =
                            (part + 0.7) / (kills + 1) * backtest.forecasts().size() - 60;
                    await("forecasts of part " + part)
                            .failFast(run::assertAlive)
                            .until(() -> broker.distinctForecasts("cluster") > enough
                                    && broker.distinctForecasts("run") > enough);
                }
            }
            broker.awaitAllOf(backtest, "cluster");
            broker.awaitAllOf(backtest, "run");
            stopJob(job);
            assertThat(run.stop()).as(run.log()).isZero();

            assertThat(run.log()).contains("Resuming from");
            assertThat(flink.rest("/jobs/" + job + "/checkpoints")
                            .at("/counts/restored")
                            .asInt())
                    .isPositive();
        }
        for (String job : List.of("cluster", "run")) {
            System.out.printf(
                    "After killing %s, %s wrote %d forecasts, of a backtest's %d.%n",
                    victims,
                    job,
                    broker.read(job + ".forecasts").size(),
                    backtest.forecasts().size());
            broker.assertOutputIs(backtest, job, delivery);
        }
    }
}
