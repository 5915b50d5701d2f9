package loadcast.connectors.kafka;

import java.time.Duration;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;

/** Watermarks for each partition, from readings alone: a reject neither moves time nor keeps a partition awake. */
public record ReadingWatermarks(Duration maxDisorder, Duration idleTimeout) implements WatermarkStrategy<Inbound> {

    @Override
    public WatermarkGenerator<Inbound> createWatermarkGenerator(WatermarkGeneratorSupplier.Context context) {
        WatermarkGenerator<Inbound> readings = WatermarkStrategy.<Inbound>forBoundedOutOfOrderness(maxDisorder)
                .withIdleness(idleTimeout)
                .createWatermarkGenerator(context);
        return new WatermarkGenerator<>() {
            @Override
            public void onEvent(Inbound event, long recordTime, WatermarkOutput output) {
                if (event instanceof Inbound.Received received) {
                    readings.onEvent(event, received.reading().time(), output);
                }
            }

            @Override
            public void onPeriodicEmit(WatermarkOutput output) {
                readings.onPeriodicEmit(output);
            }
        };
    }
}
