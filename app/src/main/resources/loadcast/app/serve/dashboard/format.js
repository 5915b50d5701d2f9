/** @import { Diagnosis, Figure } from "./types" */

const NONE = "–";
const WHOLE = new Intl.NumberFormat("en");
const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const EVEN = new Intl.NumberFormat("en", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3, notation: "compact" });
/** @type {[string, number][]} */
const UNITS = [
  ["d", 86_400],
  ["h", 3_600],
  ["min", 60],
];

/** @param {number} value */
export const count = (value) => WHOLE.format(value);

/** @param {Figure} value */
export function quantity(value) {
  if (value === null) return NONE;
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-4)) return value.toExponential(1);
  // With English's B for billion, thirty gigabytes would read as 30B.
  return (size >= 10_000 ? COMPACT : SHORT).format(value).replace("-", "−").replace("K", "k").replace("B", "G");
}

/** With its trailing zeros, for a column. @param {Figure} value */
export const even = (value) => (value !== null && value >= 1e-4 && value < 100 ? EVEN.format(value) : quantity(value));

/** @param {Figure} value */
export const percent = (value) => (value === null ? NONE : `${value.toFixed(1)}%`);

/** @param {Figure} value from 0 to 1 */
export const share = (value) => (value === null ? NONE : `${Math.round(100 * value)}%`);

/** @param {Figure} value */
export function skill(value) {
  if (value === null) return NONE;
  const size = Math.abs(value) < 100 ? Math.abs(value).toFixed(2) : quantity(Math.abs(value));
  return size === "0.00" ? size : (value < 0 ? "−" : "+") + size;
}

/** @param {Figure} seconds */
export function duration(seconds) {
  if (seconds === null) return NONE;
  const [unit, length] = UNITS.find(([, least]) => seconds >= least) ?? ["s", 1];
  const units = Math.max(0, seconds) / length;
  return `${Number(units.toFixed(units < 10 ? 1 : 0))} ${unit}`;
}

/** In the viewer's time zone, with the year and seconds only where they tell something. @param {number} millis */
export function time(millis) {
  const date = new Date(millis);
  return date.toLocaleString("en", {
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    second: millis % 60_000 === 0 ? undefined : "2-digit",
    hourCycle: "h23",
  });
}

/** The server's sentence, with the time of the last slot in the viewer's zone. @param {Diagnosis} diagnosis */
export function sentence({ detail, since }) {
  return since === null ? detail : detail.replace(new Date(since).toISOString().replace(".000", ""), time(since));
}
