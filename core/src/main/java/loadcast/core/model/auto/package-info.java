/**
 * The default model. An <em>expert</em> is a cheap forecast. The <em>mix</em> learns online which of them suit this
 * series, and the pretrained <em>gate</em> gives the final weights and the bounds. All work on a table with a row for
 * each expert and a <em>lane</em> for the present, for each lead and for the peak. Start at {@link
 * loadcast.core.model.auto.Auto}.
 */
@NullMarked
package loadcast.core.model.auto;

import org.jspecify.annotations.NullMarked;
