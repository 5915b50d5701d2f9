package loadcast.core.slot;

/** Receives what a {@link MachineSorter} decides. */
public interface SorterOutput {
    void emit(SeriesEvent event);

    /** Only for the machines that {@code --deep-machines} selects. */
    default void emit(Row row) {}

    /** Except for {@link Ignored#EXTRA} and {@link Ignored#INCOMPLETE}, this is about the reading that is being accepted. */
    void ignore(String metric, Ignored why);
}
