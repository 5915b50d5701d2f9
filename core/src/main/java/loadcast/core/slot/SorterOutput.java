package loadcast.core.slot;

/** Receives what a {@link MachineSorter} decides. */
public interface SorterOutput {
    void emit(SeriesEvent event);

    /** Only for the machines that {@code --deep-machines} selects. */
    default void emit(Row row) {}

    /** Only for samples that have a label of {@code --group-by}. */
    default void emit(Share share) {}

    /** {@link Ignored#LATE} is about the reading that is being accepted. The others may be about an earlier one. */
    void ignore(String metric, Ignored why);
}
