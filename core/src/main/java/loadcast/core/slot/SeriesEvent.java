package loadcast.core.slot;

/** What the sorter tells the models. */
public sealed interface SeriesEvent permits Slot, SeriesEvent.Expired {
    String machine();

    String metric();

    /** The series was silent for too long. Forget it: a further slot starts it afresh. */
    record Expired(String machine, String metric) implements SeriesEvent {}
}
