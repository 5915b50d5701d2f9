package loadcast.bench.serve;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import loadcast.connectors.format.RecordWriter;
import loadcast.connectors.kafka.Brokers;
import loadcast.connectors.kafka.Outbound;
import loadcast.core.Labels;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.score.Errors;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import loadcast.core.series.Status;
import org.apache.kafka.clients.producer.Producer;

/** Writes what a job would for a fleet with cpu and memory, of which a twentieth is replaced at every step. */
final class Arrivals {
    private static final int SHORTEST_STEP_SECONDS = 3;
    private static final List<String> METRICS = List.of("cpu", "memory");
    private static final int REPLACED_ONE_IN = 20;
    private static final int HORIZON = 12;
    private static final int STEPS_BETWEEN_SCORES = 12;

    private final int machines;
    private final int stepSeconds;
    private final long stepMillis;
    private final Random random = new Random(1);
    private final RecordWriter writer = new RecordWriter();
    private volatile int stepsDone;
    private long sent;

    /** @param rate the most forecasts a second, on average */
    Arrivals(int series, int rate) {
        stepSeconds = Math.max(SHORTEST_STEP_SECONDS, (series + rate - 1) / rate);
        stepMillis = stepSeconds * 1_000L;
        machines = series / METRICS.size();
    }

    String forecastsTopic() {
        return "forecasts-" + machines;
    }

    String scoresTopic() {
        return "scores-" + machines;
    }

    int stepsDone() {
        return stepsDone;
    }

    /** Once {@link #send} has returned. */
    long sent() {
        return sent;
    }

    /** One that was in the last step, and will be in the next. */
    String someMachine(Random dice) {
        return name(firstMachine(stepsDone + 1) + dice.nextInt(machines / 2));
    }

    private int firstMachine(int step) {
        return step * (machines / REPLACED_ONE_IN);
    }

    private static String name(int machine) {
        return "node-" + machine + ".eu-west-1.example";
    }

    /** Each step's records go in one burst, as from agents that report on the clock. */
    @SuppressWarnings("FutureReturnValueIgnored") // Lost records would show as failures of the scaler.
    void send(Brokers brokers, int steps) {
        try (Producer<byte[], byte[]> producer = brokers.newProducer()) {
            for (int step = 0; step < steps; step++) {
                long slot = System.currentTimeMillis() / stepMillis * stepMillis;
                for (int machine = firstMachine(step); machine < firstMachine(step) + machines; machine++) {
                    boolean isNew = step == 0 || machine >= firstMachine(step - 1) + machines;
                    boolean isScored = isNew || (machine + step) % STEPS_BETWEEN_SCORES == 0;
                    for (String metric : METRICS) {
                        Forecast forecast = forecast(machine, metric, slot);
                        producer.send(new Outbound(forecastsTopic(), forecast.machine(), writer.write(forecast))
                                .toProducerRecord());
                        if (isScored) {
                            producer.send(new Outbound(scoresTopic(), forecast.machine(), writer.write(score(forecast)))
                                    .toProducerRecord());
                        }
                        sent += isScored ? 2 : 1;
                    }
                }
                producer.flush();
                while (System.currentTimeMillis() < slot + stepMillis) {
                    LockSupport.parkUntil(slot + stepMillis);
                }
                stepsDone = step + 1;
            }
        }
    }

    private Forecast forecast(int machine, String metric, long time) {
        float observed = 5 + 80 * random.nextFloat();
        Prediction prediction = new Prediction(HORIZON);
        for (int i = 0; i < HORIZON; i++) {
            float spread = 1 + random.nextFloat();
            prediction.median()[i] = observed + spread;
            prediction.quantile(Quantile.P10)[i] = observed - spread;
            prediction.quantile(Quantile.P90)[i] = observed + 3 * spread;
            prediction.quantile(Quantile.P99)[i] = observed + 6 * spread;
        }
        prediction.setPeak(observed + 12);
        Labels labels = Labels.of(Map.of("service", "service-" + machine % 200));
        return new Forecast(name(machine), metric, "auto", time, stepSeconds, Status.OK, observed, prediction, labels);
    }

    private Score score(Forecast of) {
        double mae = 1 + random.nextDouble();
        Errors errors = new Errors(288, mae, 2 * mae * mae, 3 * mae, 0.8, mae / 30, mae / 40, 1.6 - mae, 0.9);
        return new Score(of.machine(), of.metric(), of.model(), of.time(), errors, errors, of.labels());
    }
}
