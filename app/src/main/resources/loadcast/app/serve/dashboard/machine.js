/** @import { Errors, Machine, Model, Page, Series } from "./types" */
import { get } from "./api.js";
import { Chart } from "./chart.js";
import { el, link, show } from "./dom.js";
import { duration, even, percent, quantity, share, skill, time } from "./format.js";
import { badge, choice, example, explanation, heading, tiles } from "./parts.js";
import { forecastPlot, hindsightPlot, modePlots } from "./plots.js";

const USUAL_HORIZONS = 6;
const LEAST_STEPS = 24;

/** @returns {Page} */
export function machinePage() {
  const [top, figures, forecastHeading, models, rejected] = Array.from({ length: 5 }, () => el("div"));
  const [forecast, hindsight] = [new Chart("tall"), new Chart()];
  /** @type {Chart[]} */
  const modeCharts = [];
  const modeGrid = el("div.several");
  const modes = el(
    "section.panel.modes",
    {},
    heading(
      "VMD modes",
      "The series taken apart by frequency. Each slot's modes come from the window that ends there.",
    ),
    modeGrid,
  );
  const details = el(
    "div",
    {},
    figures,
    el("section.panel.outlook", {}, forecastHeading, forecast.root),
    el(
      "section.panel",
      {},
      heading("Forecast and outcome", "What was forecast earlier, against what then happened."),
      hindsight.root,
    ),
    models,
    modes,
  );
  return {
    root: el("div", {}, top, details, rejected),
    close() {
      for (const chart of [forecast, hindsight, ...modeCharts]) chart.close();
    },
    async load(params) {
      const query = { name: params.get("name") ?? "", metric: params.get("metric") ?? "" };
      const machine = /** @type {Machine} */ (await get("machine", query));
      return () => {
        document.title = `${machine.machine} · loadcast`;
        const { series, reject } = machine;
        const named = (/** @type {string | null} */ name) => series?.models.find((one) => one.model === name);
        const picked = named(params.get("model"));
        const model = picked ?? named(series?.model ?? null);
        show(top, header(machine, params), explanation((picked ?? machine).diagnosis));
        show(
          rejected,
          reject && el("section.panel", {}, heading("Newest reject", `Reason: ${reject.reason}`), example(reject)),
        );
        details.hidden = !model;
        modes.hidden = !series?.modes;
        if (!series || !model) return;

        const usual = Math.max(LEAST_STEPS, USUAL_HORIZONS * model.forecast.length);
        const held = model.past.observed.length;
        const whole = params.get("span") === "all";
        const steps = Math.max(LEAST_STEPS, whole ? held : Math.min(usual, held));
        const spans =
          held > 1.25 * usual &&
          choice("switch", [
            {
              label: duration(usual * model.step_seconds),
              href: link("machine", { span: null }, params),
              current: !whole,
            },
            {
              label: duration(held * model.step_seconds),
              href: link("machine", { span: "all" }, params),
              current: whole,
            },
          ]);
        show(figures, summary(series, model));
        show(forecastHeading, heading("Forecast", `By ${model.model}, from the slot of ${time(model.time)}.`, spans));
        show(models, modelTable(series, model, params));
        forecast.draw(forecastPlot(model, steps, series.percent));
        hindsight.draw(hindsightPlot(model, steps, series.percent));
        const plots = series.modes ? modePlots(series.modes, model.step_seconds, steps) : [];
        for (const extra of modeCharts.splice(plots.length)) extra.close();
        for (const [i, plot] of plots.entries()) {
          modeCharts[i] ??= new Chart("low");
          if (!modeCharts[i].root.isConnected) modeGrid.append(modeCharts[i].root);
          modeCharts[i].draw(plot);
        }
      };
    },
  };
}

/** @type {(machine: Machine, params: URLSearchParams) => HTMLElement} */
function header({ machine, metrics, series }, params) {
  const labels = Object.entries(series?.labels ?? {}).map((label) => label.join("="));
  const tabs = metrics.map(({ metric, diagnosis }) => ({
    label: [el("bdi", {}, metric), diagnosis.reason !== "ok" && badge(diagnosis)],
    href: link("machine", { metric }, params),
    current: metric === series?.metric,
  }));
  return el(
    "div.title",
    {},
    el(
      "div",
      {},
      el("h1", {}, el("bdi", {}, machine)),
      series?.group && el("span.chip", {}, "Sum over its machines"),
      labels.filter((label) => label !== machine).map((label) => el("bdi.chip", {}, label)),
    ),
    tabs.length > 0 && choice("switch", tabs),
  );
}

/** @type {(series: Series, model: Model) => HTMLElement} */
function summary(series, model) {
  const format = series.percent ? percent : quantity;
  const ahead = (/** @type {number} */ value) => format(model.fresh ? value : null);
  const last = model.forecast.length - 1;
  const horizon = duration(model.step_seconds * model.forecast.length);
  const range = `${ahead(model.quantiles["0.1"][last])} to ${ahead(model.quantiles["0.9"][last])}`;
  return tiles([
    [model.fresh ? "Now" : "Last seen", format(model.observed), time(model.time)],
    [`In ${horizon}`, ahead(model.forecast[last]), model.fresh ? `Likely ${range}` : "No fresh forecast"],
    [`Peak within ${horizon}`, ahead(Math.max(model.peak, model.observed)), "What to provision for"],
    ["Skill", skill(model.horizon_errors?.skill ?? null), "Above 0 beats the last value"],
  ]);
}

/** @type {(series: Series, shown: Model, params: URLSearchParams) => HTMLElement} */
function modelTable(series, shown, params) {
  const names = ["MAE", "RMSE", "Skill", "Coverage"];
  /** @type {(errors: Errors | null, style: string) => HTMLElement[]} */
  const cells = (errors, style) =>
    [
      even(errors?.mae ?? null),
      even(errors?.rmse ?? null),
      skill(errors?.skill ?? null),
      share(errors?.coverage ?? null),
    ].map((text) => el(`td.number.${style}`, {}, text));
  const rows = series.models.map((model) =>
    el(
      "tr",
      { "aria-current": model === shown && "true" },
      el("td.whole", {}, el("a.name", { href: link("machine", { model: model.model }, params) }, model.model)),
      el("td.wide", {}, badge(model.diagnosis)),
      cells(model.next_errors, "medium"),
      cells(model.horizon_errors, ""),
    ),
  );
  const head = el(
    "thead",
    {},
    el(
      "tr.over",
      {},
      el("td"),
      el("td.wide"),
      el("th.medium", { colspan: 4 }, el("span", {}, "One step ahead")),
      el("th", { colspan: 4 }, el("span", {}, "Over the horizon")),
    ),
    el(
      "tr",
      {},
      el("th", {}, "Model"),
      el("th.wide", {}, "State"),
      names.map((name) => el("th.number.medium", {}, name)),
      names.map((name) => el("th.number", {}, name)),
    ),
  );
  return el(
    "section.panel.flush",
    {},
    heading(
      "Models",
      "Rolling errors over about the last 288 steps. Coverage is of the 0.9 bound. Choose a model to chart it.",
    ),
    el("div.scrolling", {}, el("table.models", {}, head, el("tbody", {}, rows))),
  );
}
