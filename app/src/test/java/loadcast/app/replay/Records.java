package loadcast.app.replay;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import loadcast.app.Cli;
import loadcast.app.Fleet;

/** Looks into what commands write. */
final class Records {
    private static final ObjectMapper JSON = new ObjectMapper();

    private Records() {}

    static JsonNode parse(String line) {
        try {
            return JSON.readTree(line);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(line, e);
        }
    }

    static long second(String line) {
        return parse(line).get("time").asLong() / 1_000;
    }

    /** What a backtest sees, by "machine metric" and epoch second. */
    static Map<String, Map<Long, Double>> observed(Path folder, Object... arguments) throws IOException {
        List<String> forecasts = Fleet.Records.of(folder, "backtest", "--models=naive", arguments)
                .forecasts();
        return forecasts.stream()
                .map(Records::parse)
                .collect(groupingBy(
                        it -> it.get("machine").asText() + " "
                                + it.get("metric").asText(),
                        toMap(
                                it -> it.get("time").asLong() / 1_000,
                                it -> it.get("observed").asDouble())));
    }

    static void assertOneLine(Cli result, int status, String... words) {
        assertThat(result.err()).hasLineCount(1).contains(words).doesNotContain("Exception");
        assertThat(result.status()).as(result.err()).isEqualTo(status);
    }
}
