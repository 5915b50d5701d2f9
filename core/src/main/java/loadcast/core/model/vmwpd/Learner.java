package loadcast.core.model.vmwpd;

import static loadcast.core.model.vmwpd.DilatedCnn.SIZE;
import static loadcast.core.model.vmwpd.DilatedCnn.WINDOW;

import loadcast.core.kernel.Adam;
import loadcast.core.model.History;
import loadcast.core.state.StateReader;
import loadcast.core.state.StateWriter;

/**
 * One series' network, once its scaling is known. A forecast also takes the output's gradient, which learning scales by
 * the error, so a slot costs one pass each way. That gradient is not stored: after a restore it is taken again.
 */
final class Learner {
    private static final long NO_SLOT = Long.MIN_VALUE;

    private final Scaling scaling;
    private final float[] weights = new float[SIZE];
    private final Adam adam = new Adam(Workspace.KERNEL, SIZE);

    private final float[] gradient = new float[SIZE];
    private float output;
    private long evaluatedSlot = NO_SLOT;

    private Learner(Scaling scaling) {
        this.scaling = scaling;
    }

    static Learner untrained(Scaling scaling, long seed) {
        Learner learner = new Learner(scaling);
        DilatedCnn.initialize(learner.weights, seed);
        return learner;
    }

    /** One step on the squared error of the newest difference. Both of its slots must have been observed. */
    void learn(History history, float rate) {
        evaluate(history, 1);
        float truth = scaling.encode(history.recent().ago(1), history.newest());
        adam.step(weights, gradient, 2 * (output - truth), rate);
        evaluatedSlot = NO_SLOT;
    }

    /** The value of the next slot. */
    float forecast(History history) {
        evaluate(history, 0);
        return scaling.decode(history.newest(), output);
    }

    /** Takes the output and its gradient on the window that ends {@code age} slots before the newest. */
    private void evaluate(History history, int age) {
        if (evaluatedSlot == history.slot() - age) {
            return;
        }
        Workspace workspace = Workspace.ofThisThread();
        float[] x = workspace.window(history, age);
        for (int t = 0; t < WINDOW; t++) {
            x[t] = scaling.encode(x[t], x[t + 1]);
        }
        output = workspace.network().forward(weights, x);
        workspace.network().backward(weights, gradient);
        evaluatedSlot = history.slot() - age;
    }

    /** {@code scaling | f32[544] weights | adam} */
    void write(StateWriter out) {
        scaling.write(out);
        out.writeFloats(weights);
        adam.write(out);
    }

    static Learner read(StateReader in) {
        Learner learner = new Learner(Scaling.read(in));
        in.readFloats(learner.weights);
        learner.adam.read(in);
        return learner;
    }
}
