package loadcast.core.slot;

/**
 * How a reading reached a live job.
 *
 * @param now the wall clock, in milliseconds
 * @param partition any number that tells the partitions of the input apart
 * @param isAhead whether a moving watermark has yet to pass it
 */
public record Arrival(long now, int partition, boolean isAhead) {}
