package loadcast.neural;

import java.util.List;
import java.util.function.Function;
import loadcast.core.deep.DeepModel;
import loadcast.core.deep.DeepModels;
import loadcast.core.deep.Prepared;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;
import loadcast.neural.graph.CompiledNetwork;

/** The deep models, as {@code core} finds them. */
public final class NeuralModels implements DeepModels {
    @Override
    public boolean hasLibraries() {
        return NeuralModels.class.getResource("/org/nd4j/linalg/cpu/nativecpu/CpuBackend.class") != null;
    }

    @Override
    public DeepModel online(ModelKind kind, ModelContext context) {
        return new OnlineModel(kind, context);
    }

    @Override
    public Function<Prepared, float[]> fit(ModelKind kind, ModelContext context, List<Prepared> training, int epochs) {
        Trainer trainer = new Trainer(kind, context, Math.max(1, training.size()));
        training.forEach(trainer::remember);
        trainer.train(
                (long) epochs * training.size() / context.settings().deep().batchSize());
        return prepared -> trainer.forecast(prepared, false);
    }

    @Override
    public void releaseThread() {
        CompiledNetwork.closeAllOfThread();
    }
}
