package loadcast.core.kernel;

/** A value in two bytes: the cube root of its distance from a median, as a share of the greatest such distance. */
public final class CubeRoots {
    static final float PER_CODE = 1f / Short.MAX_VALUE;

    private CubeRoots() {}

    public static short encoded(float value, float median, float reach) {
        double share = value == median ? 0 : (value - median) / reach;
        return (short) Math.rint(StrictMath.cbrt(share) * Short.MAX_VALUE);
    }

    public static float decoded(short code, float median, float reach) {
        float root = code * PER_CODE;
        return median + root * root * root * reach;
    }
}
