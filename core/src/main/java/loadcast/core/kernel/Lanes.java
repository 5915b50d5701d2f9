package loadcast.core.kernel;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorShape;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vectors in use. Only code behind {@link Kernel#hasVectors} may touch this class. In such code no helper takes or
 * returns a vector: in a large caller the compiler stops inlining helpers, and each vector becomes an object.
 */
public final class Lanes {
    public static final VectorSpecies<Float> SPECIES = FloatVector.SPECIES_PREFERRED.length() > Kernel.BLOCK
            ? FloatVector.SPECIES_512
            : FloatVector.SPECIES_PREFERRED;

    public static final int LANES = SPECIES.length();
    public static final VectorSpecies<Integer> INTS = SPECIES.withLanes(int.class);

    /** As many shorts as {@link #SPECIES} has floats, wherever vectors are wide enough to be used. */
    public static final VectorSpecies<Short> SHORTS =
            VectorSpecies.of(short.class, VectorShape.forBitSize(Math.max(4, LANES) * Short.SIZE));

    private Lanes() {}
}
