package loadcast.job;

import static loadcast.job.MainLane.MINUTE;
import static loadcast.job.MainLane.START;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.watermarkstatus.WatermarkStatus;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HoldTest {
    private static final long NOW = START + 100 * MINUTE;

    @ParameterizedTest
    @CsvSource({"1, false, 20, 1", "2, false, 20, 0", "1, true, 20, 0", "1, false, 30, 0"})
    void theHoldIsShortOnlyAheadOfAMovingWatermarkOnAMachinesOnlyPartition(
            int partitions, boolean isIdle, int watermarkOnArrival, int early) throws Exception {
        try (MainLane lane = new MainLane()) {
            for (int minute = 0; minute < 20; minute++) {
                lane.partition = minute % partitions;
                lane.send("m", "cpu", minute, 1);
                lane.reach(minute);
            }
            lane.sort.setProcessingTime(NOW);
            lane.sort.processWatermark(new Watermark(START + watermarkOnArrival * MINUTE));
            lane.sort.processWatermarkStatus(isIdle ? WatermarkStatus.IDLE : WatermarkStatus.ACTIVE);
            lane.send("m", "cpu", 22, 1);
            lane.sort.processWatermark(new Watermark(START + 31 * MINUTE));

            lane.runUntil(NOW + 500);
            assertThat(lane.read("forecasts", "m")).hasSize(20 + early);
            lane.runUntil(NOW + 2_500);
            assertThat(lane.read("forecasts", "m")).hasSize(21);
        }
    }
}
