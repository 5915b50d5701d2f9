/**
 * Sums over the machines that share a label's value. Members' {@link loadcast.core.slot.Share}s are gathered into
 * <i>changes</i>, which may be added up in any order. A {@link loadcast.core.group.GroupClock} says when a slot has all
 * of its own. Start at {@link loadcast.core.group.GroupSeries}.
 */
@NullMarked
package loadcast.core.group;

import org.jspecify.annotations.NullMarked;
