/** @import { Figure, Row } from "./types" */
import { el } from "./dom.js";

const WIDTH = 180;
const HEIGHT = 30;
/** Keeps the noise of a flat series flat. */
const LEAST_RANGE = 0.15;

/** A row's recent past and its forecast, small enough for a table. @param {Row} row */
export function trend({ history, forecast, low, high, percent, views }) {
  const fresh = !views.includes("stale");
  const values = [...history, ...(fresh ? [...low, ...high] : [])].filter((value) => value !== null);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const range = Math.max(most - least, LEAST_RANGE * (percent ? 100 : Math.abs(most))) || 1;
  const present = 0.8 * WIDTH;
  const step = (WIDTH - present) / forecast.length;
  /** @type {(value: number, ahead: number) => string} */
  const point = (value, ahead) =>
    `${(present + ahead * step).toFixed(1)} ${(HEIGHT / 2 - ((value - (least + most) / 2) / range) * (HEIGHT - 4)).toFixed(1)}`;
  /** @type {(line: Figure[], first: number) => string} */
  const path = (line, first) =>
    line
      .map((value, i) =>
        value === null ? "" : `${typeof line[i - 1] === "number" ? "L" : "M"}${point(value, first + i)}h0`,
      )
      .join("");
  const newest = history.at(-1) ?? null;
  const back = low.map((value, i) => `L${point(value, i + 1)}`).reverse();
  return el(
    "svg.trend",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, width: WIDTH, height: HEIGHT, "aria-hidden": "true" },
    el("path.past", { d: path(history, 1 - history.length) }),
    fresh && el("path.band", { d: `${path([newest, ...high], 0)}${back.join("")}Z` }),
    fresh && el("path.median", { d: path([newest, ...forecast], 0) }),
  );
}
