/** The speed of windowed VMD. Its peer is {@code bench/vmd.py}. */
@NullMarked
package loadcast.bench.vmd;

import org.jspecify.annotations.NullMarked;
