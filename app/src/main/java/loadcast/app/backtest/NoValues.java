package loadcast.app.backtest;

import java.util.EnumSet;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import loadcast.core.Part.Role;
import loadcast.core.UsageException;
import loadcast.replay.trace.Trace;

/** Says why a trace that has readings filled no slot, by what one metric of its first machine holds. */
final class NoValues {
    private final Set<Role> roles = EnumSet.noneOf(Role.class);
    private final LongSummaryStatistics times = new LongSummaryStatistics();

    private NoValues() {}

    static UsageException in(Trace trace) {
        String machine = trace.machines().get(0);
        SortedMap<String, NoValues> metrics = new TreeMap<>();
        trace.forEachOf(machine, reading -> {
            NoValues metric = metrics.computeIfAbsent(reading.metric(), name -> new NoValues());
            metric.roles.add(reading.part().role());
            metric.times.accept(reading.time());
        });
        return new UsageException("No series has a value to forecast. For example, '" + metrics.firstKey() + "' of '"
                + machine + "' " + metrics.values().iterator().next().cause() + ".");
    }

    private String cause() {
        if (roles.contains(Role.BUSY_TIME) != roles.contains(Role.IDLE_TIME)) {
            return "lacks the CPU's idle time or its busy time. Send every state";
        }
        if (!roles.contains(Role.BUSY_TIME) && !roles.contains(Role.COUNT) && !roles.contains(Role.MEAN)) {
            return "never has both what is used and a rest or a total above zero. Send every state, and the total";
        }
        return times.getMin() == times.getMax()
                ? "has one scrape, and a rate takes two. Give a longer trace"
                : "is a counter with no two whole scrapes in a row between which it runs on. Send whole scrapes, or"
                        + " name it in --gauges if it is a level";
    }
}
