// The pieces that several pages use.

/** @import { Child } from "./dom.js" */
/** @import { Diagnosis, Reject } from "./types" */
import { el, link } from "./dom.js";
import { sentence, time } from "./format.js";

/** @type {Record<string, [label: string, tone: string]>} */
const STATES = {
  ok: ["OK", "good"],
  hot: ["Hot", "bad"],
  idle: ["Idle", "cool"],
  poor: ["Poor", "fair"],
  "warming-up": ["Warming up", "cool"],
  sparse: ["Sparse", "fair"],
  reset: ["Reset", "fair"],
  silent: ["Silent", "quiet"],
  behind: ["Behind", "fair"],
  rejected: ["Rejected", "bad"],
  "never-seen": ["Never seen", "quiet"],
  "no-kafka": ["No Kafka", "bad"],
  starting: ["Starting", "cool"],
};

/** @param {string} state */
const look = (state) => STATES[state] ?? [state, "quiet"];

/** @param {string | Diagnosis} state a view of the fleet, or a diagnosis */
export function badge(state) {
  const [label, tone] = look(typeof state === "string" ? state : state.reason);
  if (typeof state === "string") return el(`span.badge.${tone}`, {}, label);
  return el(`span.${tone === "good" ? "dot" : "badge"}.${tone}`, { title: sentence(state) }, label);
}

/**
 * @param {string} tone
 * @param {string} title
 * @param {string} text
 */
export function notice(tone, title, text) {
  return el(`p.notice.${tone}`, {}, el("strong", {}, title), el("span", {}, text));
}

/** Nothing, if all is well. @param {Diagnosis} diagnosis */
export function explanation(diagnosis) {
  const [label, tone] = look(diagnosis.reason);
  return diagnosis.reason !== "ok" && notice(tone, label, sentence(diagnosis));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {string} note
 */
export function figure(label, value, note) {
  return [el("span.label", {}, label), el("strong", {}, value), el("span.note", {}, note)];
}

/** @param {[label: string, value: string, note: string][]} figures */
export function tiles(figures) {
  return el(
    "div.tiles",
    {},
    figures.map((parts) => el("div.tile", {}, figure(...parts))),
  );
}

/**
 * @param {string} title
 * @param {string} note
 * @param {Child} [controls]
 */
export function heading(title, note, controls = undefined) {
  return el("div.heading", {}, el("div", {}, el("h2", {}, title), el("p.note", {}, note)), controls);
}

/**
 * Links of which one is in force.
 * @param {string} kind `tabs` or `switch`
 * @param {{ label: Child | Child[], href: string, current: boolean }[]} choices
 */
export function choice(kind, choices) {
  const links = choices.map(({ label, href, current }) => el("a", { href, "aria-current": current && "true" }, label));
  return el(`div.${kind}`, {}, links);
}

/**
 * @param {string} title
 * @param {...Child} text
 */
export function emptiness(title, ...text) {
  return el("div.empty", {}, el("strong", {}, title), el("p", {}, text));
}

/** @param {Reject} reject */
export function example({ machine, detail, payload, topic, partition, offset, time: at }) {
  return el(
    "div.example",
    {},
    el("p", {}, machine && el("a", { href: link("machine", { name: machine }) }, el("bdi", {}, machine)), detail),
    payload && el("pre", {}, payload),
    el("p.note", {}, `${time(at)} · ${topic}${offset < 0 ? "" : `, partition ${partition}, offset ${offset}`}`),
  );
}
