package loadcast.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import loadcast.app.report.evaluation.Figures;
import loadcast.app.report.evaluation.Standing;
import loadcast.core.score.Errors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
    @ParameterizedTest
    @CsvSource({
        "0.3, 9, 0.9, 0.99, 0.95, 0.2, YES",
        "0.3, 9, 0.9, 0.93, 0.95, 0.2, WITH_CARE",
        "0.3, 9, 0.7, 0.99, 0.95, 0.2, WITH_CARE",
        "0.3, 9, 0.9, 0.99, 0.8, 0.2, WITH_CARE",
        "0.3, 9, 0.9, 0.99, 0.95, -0.2, NOT_TO_PROVISION",
        "0.3, 2, 0.9, 0.99, 0.95, 0, LITTLE_GAIN",
        "0.01, 5, 0.9, 0.99, 0.95, 0.2, FOR_CAPACITY",
        "0.01, 5, 0.9, 0.99, 0.95, NaN, LITTLE_GAIN",
        "-0.1, 2, 0.9, 0.99, 0.95, 0.2, NO"
    })
    void theAnswerFollowsFromTheFigures(
            double skill,
            int betterOfTen,
            double coverage,
            double under99,
            double underPeak,
            double saving,
            Verdict expected) {
        Errors errors = new Errors(1_000, 1, 1, 1, 1, 1, 1, skill, coverage);
        Figures figures = new Figures(errors, errors, 1, 0.1, under99, underPeak);

        assertThat(Verdict.on(new Standing("m", 10, betterOfTen, 10 - betterOfTen, figures, new double[0], 1), saving))
                .isEqualTo(expected);
    }
}
