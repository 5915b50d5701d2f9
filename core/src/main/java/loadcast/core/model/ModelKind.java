package loadcast.core.model;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Locale;
import java.util.function.Function;
import loadcast.core.UsageException;
import loadcast.core.model.auto.Auto;
import loadcast.core.model.vmwpd.Vmwpd;

/** The registry of models. {@code SEASONAL_NAIVE} is {@code seasonal-naive} in options, records and stored state. */
@SuppressWarnings("ImmutableEnumChecker") // The factories are constructors.
public enum ModelKind {
    AUTO(Auto::new),
    EWMA(context -> new Ewma()),
    SEASONAL_NAIVE(SeasonalNaive::new),
    NAIVE(context -> new Naive()),
    VMWPD(Vmwpd::new);

    private final Function<ModelContext, Forecaster> factory;
    private final String id = name().toLowerCase(Locale.ROOT).replace('_', '-');

    ModelKind(Function<ModelContext, Forecaster> factory) {
        this.factory = factory;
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
