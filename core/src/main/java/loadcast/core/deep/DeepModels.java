package loadcast.core.deep;

import java.util.List;
import java.util.ServiceLoader;
import java.util.function.Function;
import loadcast.core.UsageException;
import loadcast.core.model.ModelContext;
import loadcast.core.model.ModelKind;

/** The networks. They are a service of the {@code neural} module, so that nothing else depends on ND4J. */
public interface DeepModels {
    /** Loads no native library. */
    static DeepModels find() {
        return ServiceLoader.load(DeepModels.class, DeepModels.class.getClassLoader())
                .findFirst()
                .filter(DeepModels::hasLibraries)
                .orElseThrow(() -> new UsageException(
                        "The deep models' libraries are missing. Put the jars of the release's lib/deep/ in Flink's lib/, on every"
                                + " node and where the job is submitted, or take the deep models out of --models."));
    }

    /** Whether Deeplearning4j and ND4J are on the class path. */
    boolean hasLibraries();

    /** A model that learns as it goes. */
    DeepModel online(ModelKind kind, ModelContext context);

    /**
     * Trains a new model on a fixed split. It searches nothing: {@code som-attention-lstm} takes the settings' weights.
     *
     * @param training one series' slots in order. They are also all the truths that it learns from
     * @return the medians over the horizon at any later slot, for use on any one thread
     */
    Function<Prepared, float[]> fit(ModelKind kind, ModelContext context, List<Prepared> training, int epochs);

    /** Frees the native memory of the networks that this thread has run. A model that goes on builds its own again. */
    void releaseThread();
}
