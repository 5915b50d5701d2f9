/** @import { Fleet, Page, Row } from "./types" */
import { get } from "./api.js";
import { el, link, show } from "./dom.js";
import { count, duration, even, percent, skill } from "./format.js";
import { badge, emptiness, figure } from "./parts.js";
import { trend } from "./trend.js";

const ROWS = 50;
const TYPING_MILLIS = 150;

/** @type {Record<string, { label: string, note: string, tone: string, sort: string, order: string }>} */
const VIEWS = {
  all: { label: "All series", note: "Machines and groups", tone: "", sort: "machine", order: "asc" },
  hot: { label: "Running hot", note: "Peak of 90% or more", tone: "bad", sort: "peak", order: "desc" },
  idle: { label: "Idle", note: "Peak under 10%", tone: "cool", sort: "peak", order: "asc" },
  poor: { label: "Poor forecasts", note: "Low skill, or sparse", tone: "fair", sort: "skill", order: "asc" },
  stale: { label: "Stale", note: "No fresh forecast", tone: "quiet", sort: "age", order: "asc" },
  groups: { label: "Groups", note: "Sums over a label", tone: "", sort: "machine", order: "asc" },
};

/** @type {Record<string, string>} */
const EMPTY = {
  hot: "Nothing is running hot",
  idle: "Nothing is idle",
  poor: "No forecast is poor",
  stale: "Every forecast is fresh",
  groups: "No groups",
};

const COLUMNS = [
  { label: "Machine", sort: "machine", style: "" },
  { label: "Metric", sort: "metric", style: "metric" },
  { label: "Past and forecast", style: "wide" },
  { label: "Now", sort: "observed", style: "number.even.medium" },
  { label: "Peak", sort: "peak", style: "number", hint: "What to provision for, within the horizon" },
  { label: "Skill", sort: "skill", style: "number.even.wide", hint: "Over the horizon. Above 0 beats the last value" },
  { label: "Age", sort: "age", style: "number.even.wide", hint: "Since the start of the newest slot" },
  { label: "State", style: "state" },
];

/** @returns {Page} */
export function fleetPage() {
  const views = el("div.tiles.views");
  const search = /** @type {HTMLInputElement} */ (
    el("input", { type: "search", placeholder: "Search names and labels", "aria-label": "Search" })
  );
  const metrics = /** @type {HTMLSelectElement} */ (el("select", { "aria-label": "Metric" }));
  const results = el("div");
  let current = new URLSearchParams();
  let typing = 0;

  search.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => {
      typing = 0;
      location.replace(link("", { q: search.value, offset: null }, current));
    }, TYPING_MILLIS);
  });
  metrics.addEventListener("change", () => location.assign(link("", { metric: metrics.value, offset: null }, current)));

  return {
    root: el("div", {}, views, el("section.panel.flush", {}, el("div.toolbar", {}, search, metrics), results)),
    close: () => clearTimeout(typing),
    async load(params) {
      current = params;
      const view = params.get("view") ?? "all";
      const { sort, order } = { ...(VIEWS[view] ?? VIEWS.all), ...Object.fromEntries(params) };
      const query = { ...Object.fromEntries(params), sort, order, limit: String(ROWS) };
      const fleet = /** @type {Fleet} */ (await get("fleet", query));
      return () => {
        document.title = "Fleet · loadcast";
        const [words, metric] = [params.get("q") ?? "", params.get("metric") ?? ""];
        if (!typing && search.value !== words) search.value = words;
        const names = [...new Set(["", ...fleet.metrics, metric])];
        show(
          metrics,
          names.map((name) => el("option", { value: name }, name || "All metrics")),
        );
        if (metrics.value !== metric) metrics.value = metric;
        show(
          views,
          Object.keys(VIEWS).map((name) => viewTile(name, fleet.counts[name], name === view, params)),
        );
        show(
          results,
          fleet.rows.length === 0
            ? nothing(fleet, words.trim(), view)
            : el(
                "div.scrolling",
                {},
                el("table.fleet", {}, head(sort, order, params), el("tbody", {}, fleet.rows.map(row))),
              ),
          fleet.total > 0 && pager(fleet, params),
        );
      };
    },
  };
}

/** @type {(name: string, series: number, chosen: boolean, params: URLSearchParams) => HTMLElement} */
function viewTile(name, series, chosen, params) {
  const { label, note, tone } = VIEWS[name];
  const href = link("", { view: name === "all" ? null : name, sort: null, order: null, offset: null }, params);
  return el(
    `a.tile.${series > 0 ? tone : "none"}`,
    { href, "aria-current": chosen && "true" },
    figure(label, count(series), note),
  );
}

/** @type {(sorted: string, order: string, params: URLSearchParams) => HTMLElement} */
function head(sorted, order, params) {
  const cells = COLUMNS.map(({ label, sort, style, hint }) => {
    const rising = sort === sorted ? order !== "asc" : !style.includes("number");
    const href = sort && link("", { sort, order: rising ? "asc" : "desc", offset: null }, params);
    const direction = sort === sorted && (order === "asc" ? "ascending" : "descending");
    return el(`th.${style}`, { "aria-sort": direction, title: hint }, href ? el("a", { href }, label) : label);
  });
  return el("thead", {}, el("tr", {}, cells));
}

/** @param {Row} series */
function row(series) {
  const { machine, metric, peak, views, diagnosis } = series;
  const format = series.percent ? percent : even;
  const labels = Object.entries(series.labels)
    .map((label) => label.join("="))
    .filter((label) => label !== machine);
  const extremes = views.filter((view) => view === "hot" || view === "idle").map(badge);
  const meter = el(
    "svg.meter.wide",
    { width: 56, height: 6, "aria-hidden": "true" },
    el("rect", { width: 56, height: 6, rx: 3 }),
    el(`rect.level.${views.includes("hot") ? "bad" : ""}`, {
      width: `${Math.max(4, Math.min(100, peak ?? 0))}%`,
      height: 6,
      rx: 3,
    }),
  );
  const contents = [
    [
      el("a.name", { href: link("machine", { name: machine, metric }) }, el("bdi", {}, machine)),
      el("bdi.note.wide", {}, views.includes("groups") ? "group" : labels.join("  ")),
    ],
    el("bdi", {}, metric),
    trend(series),
    format(series.observed),
    [series.percent && peak !== null && meter, el("strong.peak", {}, format(peak))],
    skill(series.skill),
    duration(series.age_seconds),
    [...extremes, (extremes.length === 0 || diagnosis.reason !== "ok") && badge(diagnosis)],
  ];
  return el(
    `tr.${views.includes("stale") ? "stale" : ""}`,
    {},
    contents.map((content, i) => el(`td.${COLUMNS[i].style}`, {}, content)),
  );
}

/** @type {(fleet: Fleet, words: string, view: string) => HTMLElement} */
function nothing(fleet, words, view) {
  if (fleet.counts.all > 0)
    return emptiness(
      fleet.total > 0 ? "Past the last page" : (EMPTY[view] ?? "Nothing here"),
      view === "groups" ? "The job's --group-by adds them." : "This view updates by itself.",
    );
  if (!words) return emptiness("No forecasts yet", "They appear here as soon as the job writes them.");
  const question = el(
    "a",
    { href: link("machine", { name: words }) },
    "Why is there no forecast for ",
    el("bdi", {}, words),
    "?",
  );
  return emptiness("No series matches", question);
}

/** @type {(fleet: Fleet, params: URLSearchParams) => HTMLElement} */
function pager({ total, offset, rows }, params) {
  const last = ROWS * Math.floor((total - 1) / ROWS);
  /** @type {(label: string, to: number, possible: boolean) => HTMLElement} */
  const turn = (label, to, possible) => el("a.button", { href: possible && link("", { offset: to }, params) }, label);
  return el(
    "div.pager",
    {},
    el(
      "span.note",
      {},
      `${rows.length > 0 ? `${count(offset + 1)}–${count(offset + rows.length)} of ` : ""}${count(total)} series`,
    ),
    (offset > 0 || total > ROWS) && [
      turn("Previous", Math.max(0, Math.min(last, offset - ROWS)), offset > 0),
      turn("Next", offset + ROWS, offset + ROWS < total),
    ],
  );
}
