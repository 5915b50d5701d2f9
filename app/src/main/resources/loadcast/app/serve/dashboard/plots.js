// What a machine's charts show. Each takes the number of past steps to fit in.

/** @import { Figure, Model, Modes, Plot } from "./types" */
import { duration, percent, quantity } from "./format.js";

/** @type {(length: number) => Figure[]} */
const gap = (length) => Array(Math.max(0, length)).fill(null);

/** @type {(values: Figure[], steps: number) => Figure[]} */
const newest = (values, steps) => [...gap(steps - values.length), ...values.slice(-steps)];

/** @type {(time: number, stepSeconds: number, steps: number, isPercent: boolean) => Omit<Plot, "lines">} */
function frame(time, stepSeconds, steps, isPercent) {
  const step = stepSeconds * 1_000;
  return {
    start: time - (steps - 1) * step,
    step,
    format: isPercent ? percent : quantity,
    ceiling: isPercent ? 100 : undefined,
  };
}

/** @type {(model: Model, steps: number, isPercent: boolean) => Plot} */
export function forecastPlot(model, steps, isPercent) {
  const ahead = (/** @type {number[]} */ values) => [...gap(steps - 1), model.observed, ...values];
  const [low, high, highest] = [model.quantiles["0.1"], model.quantiles["0.9"], model.quantiles["0.99"]].map(ahead);
  return {
    ...frame(model.time, model.step_seconds, steps, isPercent),
    present: model.time,
    lines: [
      {
        label: "Peak",
        colour: "peak",
        dashed: true,
        values: [...gap(steps - 1), model.peak, ...model.forecast.map(() => model.peak)],
      },
      { label: "0.9 to 0.99", colour: "outer", values: highest, down: high },
      { label: "0.1 to 0.9", colour: "inner", values: high, down: low },
      { label: "Forecast", colour: "forecast", values: ahead(model.forecast) },
      { label: "Observed", colour: "observed", values: newest(model.past.observed, steps) },
    ],
  };
}

/** Each earlier forecast, moved to the slot that it was for. @type {(model: Model, steps: number, isPercent: boolean) => Plot} */
export function hindsightPlot(model, steps, isPercent) {
  const { past, step_seconds, forecast } = model;
  /** @type {(values: Figure[], lead: number) => Figure[]} */
  const arrived = (values, lead) => newest(values.slice(0, -lead), steps);
  const far = duration(step_seconds * forecast.length);
  return {
    ...frame(model.time, step_seconds, steps, isPercent),
    lines: [
      {
        label: "Up to its 0.9 bound",
        colour: "outer",
        values: arrived(past.last_bound, forecast.length),
        down: arrived(past.last, forecast.length),
      },
      { label: `${far} before`, colour: "forecast", values: arrived(past.last, forecast.length) },
      ...(forecast.length > 1
        ? [{ label: `${duration(step_seconds)} before`, colour: "teal", values: arrived(past.next, 1) }]
        : []),
      { label: "Observed", colour: "observed", values: newest(past.observed, steps) },
    ],
  };
}

/** One for each, since a slow mode would flatten the fast ones. @type {(modes: Modes, stepSeconds: number, steps: number) => Plot[]} */
export function modePlots({ time, modes, frequencies, residual }, stepSeconds, steps) {
  const fitted = Math.max(2, Math.min(steps, residual.length));
  const period = (/** @type {number} */ frequency) =>
    frequency > 0 ? `, period ${duration(stepSeconds / frequency)}` : "";
  const lines = modes.map((values, i) => ({
    label: `Mode ${i + 1}${i === 0 ? ", the level" : period(frequencies[i])}`,
    colour: "violet",
    values: newest(values, fitted),
  }));
  lines.push({ label: "Residual", colour: "soft", values: newest(residual, fitted) });
  return lines.map((line) => ({ ...frame(time, stepSeconds, fitted, false), lines: [line] }));
}
