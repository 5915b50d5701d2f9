/** @import { Line, Plot } from "./types" */
import { el, show } from "./dom.js";
import { time } from "./format.js";
import uPlot from "./uplot.js";

const FONT = "12px system-ui, sans-serif";
const DARK = matchMedia("(prefers-color-scheme: dark)");
const TICK_TIME = new Intl.DateTimeFormat("en", { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
const TICK_DAY = new Intl.DateTimeFormat("en", { month: "short", day: "numeric" });

/** A canvas cannot use the style sheet's variables. @param {string} name */
const colour = (name) => () => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** A chart over time, with a legend and the values under the pointer. */
export class Chart {
  #legend = el("div.legend");
  #frame = el("div.frame");
  #tip = el("div.tip");
  /** @type {uPlot | undefined} */
  #canvas;
  /** @type {Plot} */
  #plot = { start: 0, step: 1, lines: [], format: String };
  #shape = "";
  #resizes = new ResizeObserver(() => this.#canvas?.setSize(this.#size()));
  #repaint = () => this.#canvas?.redraw(false, true);

  /** @param {string} [kind] a class, which sets the height */
  constructor(kind = "") {
    this.root = el(`div.chart.${kind}`, {}, this.#frame, this.#legend);
    this.#resizes.observe(this.#frame);
    DARK.addEventListener("change", this.#repaint);
  }

  close() {
    this.#resizes.disconnect();
    DARK.removeEventListener("change", this.#repaint);
    this.#canvas?.destroy();
    this.root.remove();
  }

  /** @param {Plot} plot */
  draw(plot) {
    this.#plot = plot;
    const columns = plot.lines.flatMap(({ values, down }) => (down ? [values, down] : [values]));
    const length = Math.max(...columns.map((column) => column.length));
    const times = Array.from({ length }, (_, i) => plot.start + i * plot.step);
    /** @type {uPlot.AlignedData} */
    const data = [times, ...columns.map((column) => times.map((_, i) => column[i] ?? null))];
    const shape = plot.lines.map((line) => line.colour).join();
    if (this.#canvas && shape === this.#shape) this.#canvas.setData(data);
    else {
      this.#canvas?.destroy();
      this.#canvas = new uPlot(this.#options(), data, this.#frame);
      this.#canvas.over.append(this.#tip);
      this.#shape = shape;
    }
    show(this.#legend, plot.lines.map(key).reverse());
  }

  #size() {
    return { width: this.#frame.clientWidth, height: this.#frame.clientHeight };
  }

  /** @returns {uPlot.Options} */
  #options() {
    /** @type {uPlot.Series[]} */
    const series = [{}];
    /** @type {uPlot.Band[]} */
    const bands = [];
    const edge = { width: 0, stroke: "transparent", points: { show: false } };
    for (const line of this.#plot.lines) {
      const paint = colour(line.colour);
      if (line.down) {
        bands.push({ series: [series.length, series.length + 1], fill: paint });
        series.push({ ...edge }, { ...edge });
      } else {
        const points = { show: true, filter: lonePoints, size: 4, width: 0, fill: paint };
        series.push({ stroke: paint, width: line.dashed ? 1.25 : 1.75, dash: line.dashed ? [5, 4] : [], points });
      }
    }
    const axis = { stroke: colour("soft"), font: FONT, ticks: { show: false } };
    return {
      ...this.#size(),
      ms: 1,
      pxAlign: false,
      padding: [10, this.#plot.step < 60_000 ? 28 : 18, 0, 0],
      series,
      bands,
      legend: { show: false },
      cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
      scales: { y: { range: (_, least, most) => this.#range(least, most) } },
      axes: [
        {
          ...axis,
          size: 30,
          gap: 10,
          space: 90,
          grid: { show: false },
          values: (_, ticks, _axis, _space, step) => ticks.map((tick) => timeTick(tick, step)),
        },
        {
          ...axis,
          size: 52,
          gap: 8,
          ...(this.#plot.ticks && { incrs: this.#plot.ticks }),
          space: Math.max(22, this.#frame.clientHeight / 9),
          grid: { stroke: colour("grid"), width: 1 },
          values: (_, ticks) => this.#valueTicks(ticks),
        },
      ],
      hooks: { drawClear: [(canvas) => this.#shadeFuture(canvas)], setCursor: [(canvas) => this.#showTip(canvas)] },
    };
  }

  /** @type {(least: number | null, most: number | null) => uPlot.Range.MinMax} */
  #range(least, most) {
    if (least === null || most === null || (least === 0 && most === 0)) return [0, 1];
    const [low, high] = uPlot.rangeNum(this.#plot.fromZero ? 0 : least, most, 0.1, true);
    return [
      least >= 0 ? Math.max(0, low ?? 0) : low,
      Math.min(high ?? most, Math.max(most, this.#plot.ceiling ?? Infinity)),
    ];
  }

  /** In one notation, and with enough digits to tell them apart. @param {number[]} ticks */
  #valueTicks(ticks) {
    const labels = ticks.map((tick) => this.#plot.format(tick).replace(".0%", "%"));
    const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 5, notation: "compact" });
    const unfit =
      new Set(labels).size < ticks.length || (!this.#plot.ticks && labels.some((label) => label.endsWith("K")));
    return unfit ? ticks.map((tick) => precise.format(tick)) : labels;
  }

  /** @param {uPlot} canvas */
  #shadeFuture(canvas) {
    if (this.#plot.present === undefined) return;
    const { left, top, width, height } = canvas.bbox;
    const from = canvas.valToPos(this.#plot.present, "x", true);
    canvas.ctx.save();
    canvas.ctx.fillStyle = colour("future")();
    canvas.ctx.fillRect(from, top, left + width - from, height);
    canvas.ctx.restore();
  }

  /** @param {uPlot} canvas */
  #showTip(canvas) {
    const { idx, left = 0 } = canvas.cursor;
    const { start, step, lines, format } = this.#plot;
    this.#tip.hidden = typeof idx !== "number";
    if (typeof idx !== "number") return;
    const rows = lines
      .filter((line) => typeof line.values[idx] === "number")
      .map((line) => {
        const text = (line.down ? `${format(line.down[idx])} to ` : "") + format(line.values[idx]);
        return el("p", {}, key(line), el("strong", {}, text));
      });
    show(this.#tip, el("p.note", {}, time(start + idx * step)), rows.reverse());
    const onTheLeft = left > canvas.over.clientWidth / 2;
    this.#tip.style.left = `${Math.max(-48, onTheLeft ? left - this.#tip.offsetWidth - 12 : left + 12)}px`;
  }
}

/** @param {Line} line */
function key({ label, colour, down, dashed }) {
  return el(`span.key.${colour}.${down ? "area" : dashed ? "dashed" : ""}`, {}, label);
}

/** @type {(tick: number, step: number) => string} */
function timeTick(tick, step) {
  const clock = TICK_TIME.format(tick);
  if (step < 60_000) return `${clock}:${String(new Date(tick).getSeconds()).padStart(2, "0")}`;
  return clock === "00:00" ? TICK_DAY.format(tick) : clock;
}

/** A value between two gaps makes no line, so it gets a dot. @type {(canvas: uPlot, series: number) => number[]} */
function lonePoints(canvas, series) {
  const values = canvas.data[series];
  const has = (/** @type {number} */ i) => typeof values[i] === "number";
  return [...values.keys()].filter((i) => has(i) && !has(i - 1) && !has(i + 1));
}
