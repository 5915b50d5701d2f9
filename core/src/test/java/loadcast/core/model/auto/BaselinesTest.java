package loadcast.core.model.auto;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.ZoneId;
import java.util.function.IntToDoubleFunction;
import loadcast.core.Settings;
import loadcast.core.UsageException;
import loadcast.core.series.Status;
import org.junit.jupiter.api.Test;

/** The models that auto is compared with. */
class BaselinesTest {
    @Test
    void ewmaMovesThreeTenthsOfTheWayAtEachSlot() {
        Run run = new Run(3, t -> t == 0 ? 10 : 20, "--step", "5m", "--models", "ewma");

        assertThat(run.from(1).median()).containsOnly(13f);
        assertThat(run.from(2).median()).containsOnly(15.1f);
    }

    @Test
    void seasonalNaiveRepeatsYesterdayOverAHorizonOfSeveralDays() {
        Run run = new Run(200, t -> t, "--step", "1h", "--horizon", "60", "--models", "seasonal-naive");

        assertThat(run.forecasts[23].status()).isEqualTo(Status.WARMING_UP);
        for (int i = 0; i < 60; i++) {
            assertThat(run.from(130).median()[i]).isCloseTo(107 + i % 24, within(0.01f));
        }
    }

    @Test
    void seasonalNaiveFollowsTheLocalClockThroughBothKindsOfChange() {
        ZoneId zone = ZoneId.of("Europe/Berlin");
        IntToDoubleFunction load =
                t -> Run.START.plusSeconds(3600L * t).atZone(zone).getHour() == 9 ? 80 : 20;
        Run run = new Run(
                24 * 240,
                load,
                "--step",
                "1h",
                "--horizon",
                "48",
                "--models",
                "seasonal-naive",
                "--time-zone",
                "europe/berlin");

        assertThat(run.error(24, 24 * 240, load)).isLessThan(1e-4);
    }

    @Test
    void anUnknownZoneIsRefusedWithAnExample() {
        assertThatThrownBy(() -> Settings.of("--step", "5m", "--time-zone", "Berlin"))
                .isInstanceOf(UsageException.class)
                .hasMessage("Unknown zone 'Berlin' in --time-zone. Give one such as UTC or America/New_York.");
    }
}
