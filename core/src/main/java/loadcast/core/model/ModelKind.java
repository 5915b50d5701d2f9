package loadcast.core.model;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.Function;
import loadcast.core.Ids;
import loadcast.core.UsageException;
import loadcast.core.deep.DeepModels;
import loadcast.core.deep.Recipe;
import loadcast.core.model.auto.Auto;
import loadcast.core.model.vmwpd.Vmwpd;
import org.jspecify.annotations.Nullable;

/** The registry of models. {@code SEASONAL_NAIVE} is {@code seasonal-naive} in options, records and stored state. */
@SuppressWarnings("ImmutableEnumChecker") // The factories are constructors.
public enum ModelKind {
    AUTO(Auto::new),
    EWMA(context -> new Ewma()),
    SEASONAL_NAIVE(SeasonalNaive::new),
    NAIVE(context -> new Naive()),
    VMWPD(Vmwpd::new),
    CNN_TCAM_BIGRU(Recipe.DENOISED),
    SOM_ATTENTION_LSTM(Recipe.SMOOTHED),
    GAF_CNN_LSTM(Recipe.IMAGES),
    PLO_VMD_TCN_INFORMER(Recipe.MODES),
    LSTM(Recipe.PLAIN),
    BILSTM(Recipe.PLAIN),
    RNN(Recipe.PLAIN),
    CNN_GRU(Recipe.PLAIN),
    LSTM_ED(Recipe.PLAIN);

    private final Function<ModelContext, Forecaster> factory;
    private final @Nullable Recipe recipe;
    private final String id = Ids.of(this);

    ModelKind(Function<ModelContext, Forecaster> factory) {
        this.factory = factory;
        recipe = null;
    }

    /** A deep model, whose network is in {@code neural}. */
    ModelKind(Recipe recipe) {
        factory = context -> DeepModels.find().online(this, context);
        this.recipe = recipe;
    }

    public static ModelKind named(String name) {
        return Arrays.stream(values())
                .filter(kind -> kind.id.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new UsageException("Unknown model '" + name + "' in --models. Choose from: "
                        + String.join(", ", new Names()) + "."));
    }

    public String id() {
        return id;
    }

    /** Whether it runs on the side branch. */
    public boolean isDeep() {
        return recipe != null;
    }

    /** Whether what it stores is the same at every horizon, and so outlasts a change of it. */
    public boolean fitsAnyHorizon() {
        return this == VMWPD;
    }

    /** What a deep model reads. */
    public Recipe recipe() {
        return Objects.requireNonNull(recipe, id);
    }

    public Forecaster create(ModelContext context) {
        return factory.apply(context);
    }

    /** The names in alphabetical order, for help and messages. */
    public static final class Names implements Iterable<String> {
        @Override
        public Iterator<String> iterator() {
            return Arrays.stream(values()).map(ModelKind::id).sorted().iterator();
        }
    }
}
