package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import loadcast.core.series.Forecast;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class RecordReaderTest {
    private static final String FORECAST = """
            {"machine":"web-1","metric":"cpu","model":"auto","time":1767607200000,"step_seconds":300,"status":"ok",\
            "observed":41.5,"forecast":[42.1,43.0],"quantiles":{"0.1":[38.2,37.5],"0.9":[47.3,50.1],\
            "0.99":[58.0,63.9]},"peak":54.2,"labels":{"service":"checkout"}}""";
    private static final String ERRORS = """
            "count":7,"mae":1.5,"mse":4.0,"rmse":2.0,"mape":null,"r2":0.5,"nrmse":0.1,"nmae":0.2,"skill":-0.3,\
            "coverage":0.9""";
    private static final String SCORE =
            "{\"machine\":\"a\",\"metric\":\"b\",\"model\":\"c\",\"time\":0,%s,\"horizon\":{%s}}"
                    .formatted(ERRORS, ERRORS);

    private final RecordWriter writer = new RecordWriter();

    @Test
    void whatIsReadIsWrittenAgainToTheByte() {
        assertThat(writer.write(RecordReader.forecast(FORECAST.getBytes(UTF_8)).orElseThrow()))
                .asString(UTF_8)
                .isEqualTo(FORECAST);
        assertThat(writer.write(RecordReader.score(SCORE.getBytes(UTF_8)).orElseThrow()))
                .asString(UTF_8)
                .isEqualTo(SCORE);
        Reject reject = new Reject(Reason.LATE, "Too late.", null, "in", -1, -1, "{\"é\":\n");
        assertThat(RecordReader.reject(writer.write(reject))).contains(reject);
    }

    @Test
    void aRejectNeedsNeitherDetailNorMachine() {
        String bare = "{\"reason\":\"late\",\"topic\":\"in\",\"partition\":0,\"offset\":3,\"payload\":\"x\"}";
        assertThat(RecordReader.reject(bare.getBytes(UTF_8)))
                .contains(new Reject(Reason.LATE, "", null, "in", 0, 3, "x"));
    }

    @Test
    void aForecastThatCouldMisleadIsNotRead() {
        List<List<String>> changes = List.of(
                List.of("54.2", "null"),
                List.of("54.2", "1e99"),
                List.of("54.2", "\"54.2\""),
                List.of("[47.3,50.1]", "[47.3]"),
                List.of("[47.3,50.1]", "[47.3,null]"),
                List.of("[42.1,43.0]", "[]"),
                List.of(":300", ":0"),
                List.of("1767607200000", "-1"),
                List.of("\"ok\"", "\"fine\""),
                List.of("web-1", " "),
                List.of("web-1", "\\ud800"),
                List.of("checkout", "x".repeat(300_000)),
                List.of("\"checkout\"", "{\"a\":".repeat(10_000)));
        for (List<String> change : changes) {
            assertThat(RecordReader.forecast(
                            FORECAST.replace(change.get(0), change.get(1)).getBytes(UTF_8)))
                    .as(change.get(0))
                    .isEmpty();
        }
        assertThat(RecordReader.forecast(SCORE.getBytes(UTF_8))).isEmpty();
        assertThat(RecordReader.score(FORECAST.getBytes(UTF_8))).isEmpty();
        assertThat(RecordReader.modes(FORECAST.getBytes(UTF_8))).isEmpty();
    }

    @Property(seed = "1", tries = 3_000)
    void aDamagedRecordIsPassedOverOrStillUsable(@ForAll @IntRange(max = 10_000) int place, @ForAll byte other) {
        byte[] record = FORECAST.getBytes(UTF_8);
        int at = place % record.length;
        assertThat(RecordReader.forecast(Arrays.copyOf(record, at))).isEmpty();
        record[at] = other;
        for (Forecast read : RecordReader.forecast(record).stream().toList()) {
            assertThat(read.prediction().peak()).isFinite();
            assertThat(Duration.ofSeconds(read.stepSeconds())).isPositive();
        }
    }
}
