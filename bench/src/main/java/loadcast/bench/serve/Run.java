package loadcast.bench.serve;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import loadcast.bench.Figures;
import loadcast.bench.serve.ServeProcess.Answer;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.TopicAdmin;
import loadcast.core.FailureException;
import org.jspecify.annotations.Nullable;

/** The measurements at one size of the fleet. */
final class Run {
    private static final long NANOS_BETWEEN_REQUESTS = 4_000_000;

    private final Brokers brokers;
    private final Path log;
    private final int series;
    private final @Nullable FleetPage page;
    private final Arrivals arrivals;
    private final Random random = new Random(1);
    private final List<Answer> scaler = new ArrayList<>();
    private final List<Answer> scalerBesideScrape = new ArrayList<>();
    private final List<Answer> scrapes = new ArrayList<>();
    private final List<Answer> fleet = new ArrayList<>();
    private final List<Double> openings = new ArrayList<>();

    Run(Brokers brokers, Path log, int series, int rate, @Nullable FleetPage page) {
        this.brokers = brokers;
        this.log = log;
        this.series = series;
        this.page = page;
        arrivals = new Arrivals(series, rate);
    }

    /** Those that have left are kept until the limit is reached, so it is set where a short run reaches it. */
    private ServeProcess start() throws Exception {
        return new ServeProcess(
                log,
                "serve",
                "--port=0",
                "--bootstrap-servers=" + brokers.bootstrapServers(),
                "--forecasts-topic=" + arrivals.forecastsTopic(),
                "--scores-topic=" + arrivals.scoresTopic(),
                "--checkpoint-interval=1s",
                "--rewind=" + 100L * series,
                "--max-served-series=" + series * 12 / 10);
    }

    void measure(int steps) throws Exception {
        try (TopicAdmin admin = new TopicAdmin(brokers)) {
            admin.createMissing(List.of(arrivals.forecastsTopic(), arrivals.scoresTopic()));
        }
        try (ServeProcess server = start()) {
            awaitReady(server);
            long started = System.nanoTime();
            CompletableFuture<Void> sending = CompletableFuture.runAsync(() -> arrivals.send(brokers, steps));
            watch(server, sending, steps);
            sending.join();
            print("arriving", (double) arrivals.sent() / secondsSince(started), "records/s");
            print(
                    "metrics-size",
                    (double) ok(server.uri().resolve("metrics"), "identity").bytes() / 1e6,
                    "MB");
            print("refused", server.gauge("loadcast_serve_refused_records_total"), "records");
        }
        report();
        long started = System.nanoTime();
        try (ServeProcess server = start()) {
            server.uri();
            long listening = System.nanoTime();
            awaitReady(server);
            double reading = secondsSince(listening);
            print("ready-after-restart", secondsSince(started), "s");
            print("ingest", server.gauge("loadcast_serve_records_total") / reading, "records/s");
        }
    }

    private static void awaitReady(ServeProcess server) throws Exception {
        URI ready = server.uri().resolve("readyz");
        server.await("get ready", () -> ServeProcess.get(ready, "identity").status() == 200);
    }

    /** The steps take turns, since weighing the heap stops the server, and Chromium takes the cores from it. */
    private void watch(ServeProcess server, CompletableFuture<Void> sending, int steps) throws Exception {
        URI root = server.uri();
        for (int step = 1; step < steps && !sending.isDone(); step = Math.max(step + 1, arrivals.stepsDone())) {
            int due = step;
            server.await("get its records", () -> sending.isDone() || arrivals.stepsDone() >= due);
            if (step % 3 == 2) {
                fleet.add(ok(root.resolve("api/fleet"), "gzip"));
                if (page != null) {
                    openings.add(page.millisToOpen(root));
                }
                print("heap@step" + step, server.liveHeapMegabytes(), "MB");
            } else if (step % 3 == 0) {
                scaler.addAll(askScaler(root, step, sending));
            } else {
                FutureTask<Answer> scrape = new FutureTask<>(() -> ok(root.resolve("metrics"), "gzip"));
                new Thread(scrape, "scrape").start();
                List<Answer> answers = askScaler(root, step, sending);
                Answer scraped = scrape.get();
                if (step > 1) {
                    scalerBesideScrape.addAll(answers);
                    scrapes.add(scraped);
                } else {
                    ok(root.resolve("api/fleet"), "gzip");
                }
            }
        }
    }

    /** Requests are due at a fixed rate and timed from then, so that a pause counts against all that it delays. */
    private List<Answer> askScaler(URI root, int step, CompletableFuture<Void> sending) throws Exception {
        List<Answer> answers = new ArrayList<>();
        for (long due = System.nanoTime();
                arrivals.stepsDone() == step && !sending.isDone();
                due += NANOS_BETWEEN_REQUESTS) {
            double delayed = Math.max(0, secondsSince(due) * 1e3);
            LockSupport.parkNanos(due - System.nanoTime());
            Answer answer = ServeProcess.get(root.resolve("keda/" + arrivals.someMachine(random) + "/cpu"), "gzip");
            answers.add(new Answer(answer.status(), answer.bytes(), delayed + answer.millis()));
        }
        return answers;
    }

    private void reportScaler(String name, List<Answer> answers) {
        List<Double> latencies = answers.stream().map(Answer::millis).toList();
        long failures =
                answers.stream().filter(answer -> answer.status() != 200).count();
        print(name + "-requests", answers.size(), "requests");
        print(name + "-failures", (double) failures, "requests");
        print(name + "-p50", quantile(latencies, 0.5), "ms");
        print(name + "-p99", quantile(latencies, 0.99), "ms");
        if (failures > 0) {
            System.err.println(
                    "Forecasts went stale, so these are not the figures of a server that keeps up. Lower --rate.");
        }
    }

    private void report() {
        reportScaler("scaler", scaler);
        reportScaler("scaler-beside-scrape", scalerBesideScrape);
        print("fleet-api", quantile(fleet.stream().map(Answer::millis).toList(), 0.5), "ms");
        print("fleet-page", quantile(openings, 0.5), "ms");
        print("metrics-scrape", quantile(scrapes.stream().map(Answer::millis).toList(), 0.5), "ms");
        print(
                "metrics-gzipped",
                quantile(
                        scrapes.stream()
                                .map(answer -> (double) answer.bytes() / 1e6)
                                .toList(),
                        0.5),
                "MB");
    }

    private void print(String name, double value, String unit) {
        Figures.print(series + "/" + name, value, unit);
    }

    private static Answer ok(URI uri, String encoding) throws Exception {
        Answer answer = ServeProcess.get(uri, encoding);
        if (answer.status() != 200) {
            throw new FailureException(uri + " answered " + answer.status() + ".");
        }
        return answer;
    }

    private static double quantile(List<Double> values, double level) {
        return values.stream()
                .sorted()
                .skip((long) (level * values.size()))
                .findFirst()
                .orElse(Double.NaN);
    }

    private static double secondsSince(long nanos) {
        return (double) (System.nanoTime() - nanos) / 1e9;
    }
}
