/** From readings in any order to slots in time order. A slot is one step of one series, numbered from the epoch. Start at {@link loadcast.core.slot.MachineSorter}. */
@NullMarked
package loadcast.core.slot;

import org.jspecify.annotations.NullMarked;
