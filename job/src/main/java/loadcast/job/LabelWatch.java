package loadcast.job;

import java.util.function.Consumer;
import loadcast.connectors.kafka.Inbound;
import loadcast.core.Grouping;
import loadcast.core.Labels;
import loadcast.core.group.MissingLabels;

/** Tells {@link TopicWatch} which labels of {@code --group-by} one reader has met, at first and at each change. */
final class LabelWatch {
    private final Grouping grouping;
    private final MissingLabels missing;
    private boolean hasTold;

    LabelWatch(Grouping grouping) {
        this.grouping = grouping;
        missing = new MissingLabels(grouping);
    }

    void see(Labels labels, Consumer<Inbound.Notice> out) {
        if (!missing.see(labels) && hasTold) {
            return;
        }
        hasTold = true;
        for (String label : grouping.labels()) {
            Inbound.Outcome outcome =
                    missing.names().contains(label) ? Inbound.Outcome.UNLABELLED : Inbound.Outcome.UNDERSTOOD;
            out.accept(new Inbound.Notice("--group-by " + label, outcome, MissingLabels.warning(label, labels)));
        }
    }
}
