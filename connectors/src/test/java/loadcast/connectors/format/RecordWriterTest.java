package loadcast.connectors.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import loadcast.core.Labels;
import loadcast.core.model.Prediction;
import loadcast.core.model.Quantile;
import loadcast.core.score.Errors;
import loadcast.core.series.Forecast;
import loadcast.core.series.Score;
import loadcast.core.series.Status;
import org.junit.jupiter.api.Test;

class RecordWriterTest {
    private final RecordWriter writer = new RecordWriter();

    private static String text(byte[] json) {
        return new String(json, UTF_8).replace('"', '\'');
    }

    @Test
    void aForecastHasTheDocumentedFields() {
        Prediction prediction = new Prediction(2);
        System.arraycopy(new float[] {42.1f, 43}, 0, prediction.median(), 0, 2);
        System.arraycopy(new float[] {0, 1e-9f}, 0, prediction.quantile(Quantile.P10), 0, 2);
        System.arraycopy(new float[] {47.3f, 50.1f}, 0, prediction.quantile(Quantile.P90), 0, 2);
        System.arraycopy(new float[] {58, 8e9f}, 0, prediction.quantile(Quantile.P99), 0, 2);
        prediction.setPeak(54.2f);
        Labels labels = Labels.of(Map.of("service", "checkout"));
        Forecast forecast = new Forecast(
                "web-1", "cpu", "naive", 1767607200000L, 300, Status.WARMING_UP, 41.5f, prediction, labels);
        assertThat(text(writer.write(forecast)))
                .isEqualTo("{'machine':'web-1','metric':'cpu','model':'naive','time':1767607200000,'step_seconds':300,"
                        + "'status':'warming-up','observed':41.5,'forecast':[42.1,43.0],'quantiles':{'0.1':[0.0,1.0E-9],"
                        + "'0.9':[47.3,50.1],'0.99':[58.0,8.0E9]},'peak':54.2,'labels':{'service':'checkout'}}");
    }

    @Test
    void anUndefinedFigureIsNull() {
        Errors errors = new Errors(7, 1, 4, Double.NaN, Double.NEGATIVE_INFINITY, 0.5, 0.25, 0, 1);
        String figures = "'count':7,'mae':1.0,'mse':4.0,'rmse':2.0,'mape':null,'r2':null,'nrmse':0.5,'nmae':0.25,"
                + "'skill':0.0,'coverage':1.0";
        assertThat(text(writer.write(new Score("m", "cpu", "naive", 0, errors, errors, Labels.NONE))))
                .isEqualTo("{'machine':'m','metric':'cpu','model':'naive','time':0," + figures + ",'horizon':{"
                        + figures + "}}");
    }

    @Test
    void aRejectKeepsTheStartOfAnyPayloadAsText() {
        byte[] payload = ("\n\u0001" + "é".repeat(1_000)).getBytes(UTF_8);
        Reject reject = new Reject(Reason.TOO_DEEP, "Why.", null, "in", 2, 9, Reject.startOf(payload));
        assertThat(text(writer.write(reject)))
                .isEqualTo("{'reason':'too-deep','detail':'Why.','machine':null,'topic':'in','partition':2,'offset':9,"
                        + "'payload':'\\n\\u0001" + "é".repeat(255) + "'}");
    }
}
