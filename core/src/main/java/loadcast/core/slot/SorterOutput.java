package loadcast.core.slot;

/** Receives what a {@link MachineSorter} decides. */
public interface SorterOutput {
    void emit(SeriesEvent event);

    /** Only for the machines that {@code --deep-machines} selects. */
    default void emit(Row row) {}

    /** {@link Ignored#LATE} is about the reading that is being accepted. The others may be about an earlier one. */
    void ignore(String metric, Ignored why);
}
