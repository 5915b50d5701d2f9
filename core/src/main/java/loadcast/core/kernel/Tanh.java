package loadcast.core.kernel;

/** A minimax fit on [0, 7] of x P(x²) / Q(x²), where P and Q are cubics that start with 1. */
final class Tanh {
    /** Here the fit is exactly 1, so that a saturated unit has no gradient. */
    static final float LIMIT = 7.0271606f;

    static final float P1 = 0.12330103f;
    static final float P2 = 0.0022996704f;
    static final float P3 = 4.0230443e-6f;
    static final float Q1 = 0.45662913f;
    static final float Q2 = 0.02118393f;
    static final float Q3 = 1.4465547e-4f;

    private Tanh() {}

    static float clamp(float value) {
        return value > LIMIT ? LIMIT : value < -LIMIT ? -LIMIT : value;
    }

    static float ofClamped(float x) {
        float s = x * x;
        return x * (((s * P3 + P2) * s + P1) * s + 1) / (((s * Q3 + Q2) * s + Q1) * s + 1);
    }
}
