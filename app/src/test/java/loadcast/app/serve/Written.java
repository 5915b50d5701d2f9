package loadcast.app.serve;

import java.util.Arrays;
import java.util.Map;
import loadcast.connectors.format.Reason;
import loadcast.connectors.format.RecordWriter;
import loadcast.connectors.format.Reject;
import loadcast.core.Labels;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.score.Errors;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import loadcast.core.series.Status;

/** A record as the job writes it. Medians are the observed value, and the 0.9 bound rises by 1 a step above it. */
final class Written {
    static final int HORIZON = 12;

    private final String machine;
    private final long time;
    private String metric = "cpu";
    private String model = "auto";
    private int stepSeconds = 300;
    private Status status = Status.OK;
    private float observed = 40;
    private float peak = 60;
    private Labels labels = Labels.NONE;

    Written(String machine, long time) {
        this.machine = machine;
        this.time = time;
    }

    Written metric(String name) {
        metric = name;
        return this;
    }

    Written model(String name) {
        model = name;
        return this;
    }

    Written step(int seconds) {
        stepSeconds = seconds;
        return this;
    }

    Written status(Status given) {
        status = given;
        return this;
    }

    Written values(float newest, float highest) {
        observed = newest;
        peak = highest;
        return this;
    }

    Written labels(Map<String, String> kept) {
        labels = Labels.of(kept);
        return this;
    }

    byte[] forecast() {
        Prediction prediction = new Prediction(HORIZON);
        Arrays.fill(prediction.median(), observed);
        for (int i = 0; i < HORIZON; i++) {
            prediction.quantile(Quantile.P10)[i] = observed / 2;
            prediction.quantile(Quantile.P90)[i] = observed + (float) i + 1;
            prediction.quantile(Quantile.P99)[i] = observed + (float) i + 5;
        }
        prediction.setPeak(peak);
        return new RecordWriter()
                .write(new Forecast(machine, metric, model, time, stepSeconds, status, observed, prediction, labels));
    }

    byte[] score(double skill) {
        Errors errors = new Errors(288, 1.5, 4, Double.NaN, 0.8, 0.05, 0.04, skill, 0.9);
        return new RecordWriter().write(new Score(machine, metric, model, time, errors, errors, labels));
    }

    static byte[] reject(String machine, String payload) {
        return new RecordWriter()
                .write(new Reject(Reason.FUTURE_TIME, "Check the sender's clock.", machine, "input", 0, 7, payload));
    }
}
