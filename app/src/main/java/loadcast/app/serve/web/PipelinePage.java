package loadcast.app.serve.web;

import java.util.List;
import loadcast.app.serve.view.Rejects;
import loadcast.app.serve.view.Traffic;
import loadcast.app.serve.view.View;
import loadcast.connectors.format.Reject;
import org.jspecify.annotations.Nullable;

/** How the job is doing, as far as its output shows. */
record PipelinePage(Traffic.Recent traffic, List<Rejected> rejects, long records, long unreadable, long refused) {

    record Rejected(String reason, long count, List<Example> examples) {}

    /** @param time when it was rejected, by the wall clock */
    record Example(
            String reason,
            String detail,
            @Nullable String machine,
            long time,
            String topic,
            int partition,
            long offset,
            String payload) {

        static Example of(Rejects.Seen seen) {
            Reject reject = seen.reject();
            return new Example(
                    reject.reason().id(),
                    reject.detail(),
                    reject.machine(),
                    seen.writtenAt(),
                    reject.topic(),
                    reject.partition(),
                    reject.offset(),
                    reject.payload());
        }
    }

    static PipelinePage of(View view) {
        List<Rejected> rejects = view.rejects().tallies().stream()
                .map(tally -> new Rejected(
                        tally.reason().id(),
                        tally.count(),
                        tally.examples().stream().map(Example::of).toList()))
                .toList();
        return new PipelinePage(
                view.traffic().recent(),
                rejects,
                view.records(),
                view.unreadable(),
                view.fleet().refused());
    }
}
