package loadcast.core.model.auto;

import org.jspecify.annotations.Nullable;

/** The buffers of one step. Each thread has one set, so that a series holds only what it has learned. */
final class Workspace {
    private static final ThreadLocal<@Nullable Workspace> OF_THREAD = new ThreadLocal<>();

    final Table table;
    final Mix.Shares shares;
    final Gate.Layers layers;
    final Autoregression.Sums sums = new Autoregression.Sums();
    final PeriodSearch search = new PeriodSearch();
    /** The panel that has just filled the table, and need not do so again. */
    @Nullable
    Panel author;

    private Workspace(int horizon) {
        table = new Table(horizon);
        layers = new Gate.Layers(table.width);
        shares = new Mix.Shares(table);
    }

    static Workspace of(int horizon) {
        Workspace workspace = OF_THREAD.get();
        if (workspace == null || workspace.table.horizon != horizon) {
            workspace = new Workspace(horizon);
            OF_THREAD.set(workspace);
        }
        return workspace;
    }
}
