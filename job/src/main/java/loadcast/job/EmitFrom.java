package loadcast.job;

import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import loadcast.connectors.format.BadMessageException;
import loadcast.connectors.format.TimeText;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.StateInitializationContext;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/**
 * The time before which the models learn in silence.
 *
 * @param isNow whether the time is merely when this run was started
 */
public record EmitFrom(long time, boolean isNow) implements Serializable {
    static final EmitFrom THE_START = new EmitFrom(0, false);

    static final class Converter implements ITypeConverter<EmitFrom> {
        @Override
        public EmitFrom convert(String typed) {
            String text = typed.strip().toUpperCase(Locale.ROOT);
            if (text.equals("NOW")) {
                return new EmitFrom(System.currentTimeMillis(), true);
            }
            try {
                return new EmitFrom(
                        new TimeText().parse(text.matches("\\d+-\\d+-\\d+") ? text + "T00:00" : text), false);
            } catch (BadMessageException unreadable) {
                throw new TypeConversionException("'" + typed + "' is not a time. Give now, or one such as 2026-01-31,"
                        + " 2026-01-31T10:00:00Z or 1769853600.");
            }
        }
    }

    /**
     * The start of the first slot to publish, which is the one that holds the time. An operator's state keeps the time,
     * and {@code now} never moves it forward: a job that restarts still owes the forecasts for the while it was down.
     */
    long firstSlot(StateInitializationContext context, Duration step) throws Exception {
        ListState<Long> saved =
                context.getOperatorStateStore().getUnionListState(new ListStateDescriptor<>("emit-from", Types.LONG));
        long from = time;
        if (isNow) {
            for (long earlier : saved.get()) {
                from = Math.min(from, earlier);
            }
        }
        saved.update(List.of(from));
        return from - Math.floorMod(from, step.toMillis());
    }
}
