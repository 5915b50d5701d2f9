package loadcast.job.stream;

import org.jspecify.annotations.Nullable;

/** What one stage of the side branch hands the next for a series. Without a value, the series has expired. */
public record Staged<T>(
        String machine, String metric, @Nullable T value) {}
