package loadcast.core;

import java.util.Locale;

/** How users see and type the names of constants. */
public final class Ids {
    private Ids() {}

    /** {@code WARMING_UP} is {@code warming-up}. */
    public static String of(Enum<?> constant) {
        return of(constant.name());
    }

    public static String of(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
