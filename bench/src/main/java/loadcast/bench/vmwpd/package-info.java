/** The speed and the accuracy of {@code vmwpd}, against the same model in PyTorch. */
@NullMarked
package loadcast.bench.vmwpd;

import org.jspecify.annotations.NullMarked;
