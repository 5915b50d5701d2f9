package loadcast.connectors.format;

import loadcast.core.deep.Modes;

/** A record of the modes topic: the preprocessing of the slot that starts at {@code time}. */
public record SlotModes(String machine, String metric, long time, int stepSeconds, Modes modes) {}
