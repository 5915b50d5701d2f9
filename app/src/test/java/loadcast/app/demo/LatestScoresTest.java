package loadcast.app.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import java.util.Set;
import loadcast.connectors.format.RecordWriter;
import loadcast.core.Labels;
import loadcast.core.score.Errors;
import loadcast.core.series.Score;
import org.junit.jupiter.api.Test;

class LatestScoresTest {
    @Test
    void groupsHaveRowsOfTheirOwnAndStayOutOfTheMachinesMedians() {
        LatestScores scores = new LatestScores(Set.of("service"));
        Map.of("a", 1.0, "b=c", 3.0, "service=web", 70.0).forEach((machine, mae) -> {
            Errors errors = new Errors(288, mae, 4, Double.NaN, 0.8, 0.05, 0.04, 0.1, 0.9);
            scores.add(new RecordWriter().write(new Score(machine, "cpu", "auto", 0, errors, errors, Labels.NONE)));
        });
        StringWriter table = new StringWriter();
        scores.print(new PrintWriter(table));
        assertThat(table.toString())
                .containsPattern("cpu +auto +2 +2\\b")
                .containsPattern("cpu by service +auto +1 +70\\b");
    }
}
