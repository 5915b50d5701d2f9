package loadcast.core.slot;

/**
 * A value that a member adds to a run of its group's slots. A negative one takes an earlier share back.
 *
 * @param until the slot after the last
 * @param observers 1 if the value was observed in the first slot, -1 if such a value is taken back, and else 0
 * @param overhang how many milliseconds after a slot's end the member's sample for it may come, by its cadence
 */
public record Share(String group, String metric, long from, long until, float value, int observers, long overhang) {
    /** For so many slots without a sample, a member's last value stands in. */
    public static final int CARRIED_SLOTS = 3;
}
