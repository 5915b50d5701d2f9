package loadcast.core.model.auto;

/** The weights of a softmax, by squaring: quick in vectors, and the same bits on every JVM. */
public final class Softmax {
    static final int POWER = 32;

    /** A logit further below the greatest counts as this far, where its weight is already under 1e-19. */
    static final float LOWEST = -24;

    private Softmax() {}

    /** Near {@code exp(logit)}, for a logit that is measured from the greatest. */
    public static float weight(float logit) {
        float x = root(logit);
        x *= x;
        x *= x;
        x *= x;
        x *= x;
        return x * x;
    }

    /** The weight divided by this is its derivative. */
    public static float root(float logit) {
        return (logit < LOWEST ? LOWEST : logit) * (1f / POWER) + 1;
    }
}
