/** @import { Page, Pipeline, Status } from "./types" */
import { get } from "./api.js";
import { Chart } from "./chart.js";
import { el, show } from "./dom.js";
import { count, duration, quantity } from "./format.js";
import { emptiness, example, heading, tiles } from "./parts.js";

const LEAST_BUCKETS = 12;
const LAG_TICKS = [
  ...[0.1, 0.5, 1, 2, 5, 10, 30, 60, 120, 300, 600, 1_800],
  ...[1, 2, 6, 12].map((hours) => hours * 3_600),
  ...[1, 2, 7, 30, 100, 365, 3_650].map((days) => days * 86_400),
];

/** @returns {Page} */
export function pipelinePage() {
  const [figures, rejects] = [el("div"), el("section.panel")];
  const [rate, lag] = [new Chart(), new Chart()];
  const charts = el(
    "div.pair",
    {},
    el("section.panel", {}, heading("Rate", "Records that the job wrote each second."), rate.root),
    el("section.panel", {}, heading("Lag", "Mean time from the end of a slot to its forecast."), lag.root),
  );
  return {
    root: el("div", {}, figures, charts, rejects),
    close() {
      rate.close();
      lag.close();
    },
    async load() {
      const pipeline = /** @type {Pipeline} */ (await get("pipeline"));
      return (status) => {
        document.title = "Pipeline · loadcast";
        const { time, step_seconds, forecasts, rejects: rejected, lag_seconds } = pipeline.traffic;
        // The time before the job started would only flatten the charts and dilute the rate.
        const first = forecasts.findIndex((value, i) => value + rejected[i] > 0);
        const buckets = Math.max(LEAST_BUCKETS, forecasts.length - Math.max(0, first));
        const frame = {
          start: time - (buckets - 1) * step_seconds * 1_000,
          step: step_seconds * 1_000,
          fromZero: true,
        };
        show(figures, summary(pipeline, status, buckets));
        show(rejects, rejectList(pipeline));
        rate.draw({
          ...frame,
          format: quantity,
          lines: [
            { label: "Rejects", colour: "peak", values: rejected.slice(-buckets) },
            { label: "Forecasts", colour: "forecast", values: forecasts.slice(-buckets) },
          ],
        });
        lag.draw({
          ...frame,
          format: duration,
          ticks: LAG_TICKS,
          lines: [{ label: "Lag", colour: "teal", values: lag_seconds.slice(-buckets) }],
        });
      };
    },
  };
}

/** @type {(pipeline: Pipeline, status: Status, buckets: number) => HTMLElement} */
function summary({ traffic, rejects, unreadable }, status, buckets) {
  // Forecasts of a long step come in bursts, whose rate only a long stretch shows.
  const stretch = traffic.forecasts.slice(-LEAST_BUCKETS).includes(0) ? buckets : LEAST_BUCKETS;
  const rate = traffic.forecasts.slice(-stretch).reduce((sum, value) => sum + value) / stretch;
  const lag = traffic.lag_seconds.filter((value) => value !== null).at(-1) ?? null;
  return tiles([
    ["Forecasts a second", quantity(rate), `Over the last ${duration(stretch * traffic.step_seconds)}`],
    ["Lag", duration(lag), status.source === "live" ? "Of the newest forecasts" : "On the replay's clock"],
    ["Rejects", count(rejects.reduce((sum, reason) => sum + reason.count, 0)), "Messages that the job could not use"],
    [
      "Unread records",
      count(status.unread),
      unreadable > 0 ? `${count(unreadable)} more were unreadable` : "This server's own backlog",
    ],
  ]);
}

/** @param {Pipeline} pipeline */
function rejectList({ rejects }) {
  return [
    heading("Rejects", "By reason, with the newest examples."),
    ...(rejects.length === 0 ? [emptiness("No rejects", "The job has used every recent message.")] : []),
    ...rejects.map(({ reason, count: times, examples }) =>
      el(
        "div.reason",
        {},
        el("div", {}, el("span.badge.bad", {}, reason), el("strong", {}, count(times))),
        el("div", {}, examples.map(example)),
      ),
    ),
  ];
}
