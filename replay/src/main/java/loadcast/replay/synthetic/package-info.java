/**
 * Made-up load for demos and tests. Start at {@link loadcast.replay.synthetic.SyntheticFleet}.
 */
@NullMarked
package loadcast.replay.synthetic;

import org.jspecify.annotations.NullMarked;
