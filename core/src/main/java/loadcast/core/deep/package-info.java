/**
 * The side branch, free of ND4J: three stages that turn a machine's rows into the deep models' forecasts.
 *
 * <pre>
 * Row - Windows - Window - Preprocessor - Prepared - DeepSeries - Forecast and Score
 *     (a machine)           (a series)        |      (a series)
 *                                             '- Modes
 * </pre>
 *
 * <ol>
 *   <li>{@code Windows.load(settings, machine, parts).observe(row, out)} gives a {@code Window} for each member. It
 *       forgets the row's expired series itself, and {@code save} leaves nothing stored once all have expired.
 *   <li>{@code Preprocessor.load(settings, machine, metric, withModes, parts).prepare(window)} gives one {@code
 *       Prepared}, with an {@code Example} for each {@code Recipe} that the models need, and the {@code Modes} if asked.
 *   <li>{@code DeepSeries.load(settings, machine, metric, parts).observe(prepared, out)} runs the deep models. Leave
 *       this stage out when {@code settings.deepModels()} is empty.
 * </ol>
 *
 * <p>Each stage has {@code save(parts, out)}, and needs {@code Parts} of its own. For each name in {@code
 * Row.expired()}, and before that row's windows, drop the series' objects of the last two stages and call their static
 * {@code forget(metric, parts)}. Nothing changes a record once it is made; each has {@code write} and {@code read}.
 * {@link loadcast.core.deep.DeepBranch} does all this in turn, for callers without operators.
 *
 * <p>The networks come from {@link loadcast.core.deep.DeepModels}. {@code SettingsOptions} refuses a deep model
 * when they are not installed.
 */
@NullMarked
package loadcast.core.deep;

import org.jspecify.annotations.NullMarked;
