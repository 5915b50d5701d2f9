package loadcast.core.slot;

import loadcast.core.Labels;

/**
 * One closed step of one series. A series' slots come in rising order, and are never revised.
 *
 * @param index the slot starts {@code index} steps after the epoch
 * @param labels those that {@code --keep-labels} names
 */
public record Slot(String machine, String metric, long index, float mean, Labels labels) implements SeriesEvent {}
