package loadcast.neural;

import java.util.List;
import loadcast.core.deep.Example;
import loadcast.core.deep.Images;
import loadcast.core.deep.Window;
import loadcast.core.model.Leads;
import loadcast.neural.graph.Batch;

/** Lays examples out as a network reads them, and shares the loss evenly among their known truths. */
record Batcher(Leads leads, int channels, Images images) {
    /**
     * @param entries one for each place in the batch
     * @param attention a factor for each channel
     * @param until the newest slot whose truth counts
     */
    void fill(Batch batch, List<Memory.Entry> entries, float[] attention, long until) {
        int known = 0;
        for (int place = 0; place < batch.size(); place++) {
            Memory.Entry entry = entries.get(place);
            copyInputs(entry.example(), attention, batch, place);
            for (int lead = 0; lead < leads.count(); lead++) {
                float target = entry.targets()[lead];
                boolean counts = !Float.isNaN(target) && entry.slot() + leads.steps(lead) <= until;
                batch.targets()[place * leads.count() + lead] = counts ? target : 0;
                batch.shares()[place * leads.count() + lead] = counts ? 1 : 0;
                known += counts ? 1 : 0;
            }
        }
        for (int i = 0; i < batch.shares().length; i++) {
            batch.shares()[i] /= (float) Math.max(1, known);
        }
    }

    private void copyInputs(Example example, float[] attention, Batch batch, int place) {
        float[] series = example.series();
        int steps = batch.series().length / batch.size() / channels;
        int stored = steps == 0 ? 0 : series.length / steps;
        for (int step = 0; step < steps; step++) {
            int to = (step * batch.size() + place) * channels;
            for (int channel = 0; channel < channels; channel++) {
                batch.series()[to + channel] =
                        channel < stored ? attention[channel] * series[step * stored + channel] : 0;
            }
        }
        for (int frame = 0; batch.images().length > 0 && frame < Window.FRAMES; frame++) {
            images.draw(example, frame, batch.images(), (frame * batch.size() + place) * Images.SIZE);
        }
    }
}
