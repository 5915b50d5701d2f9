/** The models and what they may see. An origin is the slot at which a forecast was made, and a lead is a number of steps after it. Start at {@link loadcast.core.model.Forecaster}. */
@NullMarked
package loadcast.core.model;

import org.jspecify.annotations.NullMarked;
