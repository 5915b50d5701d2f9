/** From slots to forecasts and scores: all that is the same for every model. Start at {@link loadcast.core.series.SeriesForecaster}. */
@NullMarked
package loadcast.core.series;

import org.jspecify.annotations.NullMarked;
