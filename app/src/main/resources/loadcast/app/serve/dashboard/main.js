// Chooses the page by the address, and keeps it up to date.

/** @import { Page, Status } from "./types" */
import { get, hasToken, keepToken, Refusal } from "./api.js";
import { el, link, show } from "./dom.js";
import { fleetPage } from "./fleet.js";
import { count, time } from "./format.js";
import { machinePage } from "./machine.js";
import { choice, notice } from "./parts.js";
import { pipelinePage } from "./pipeline.js";

const PAUSE_MILLIS = 1_000;
/** A tab keeps the server busy for no more than one part in this many. */
const REST_PER_WORK = 8;
const SOURCES = { live: "", replay: "Replay", synthetic: "Synthetic fleet" };

const [nav, pulse, alerts, main] = ["nav", "pulse", "alerts", "page"].map(
  (id) => /** @type {HTMLElement} */ (document.getElementById(id)),
);
/** @type {{ path: string, page: Page } | undefined} */
let shown;
let round = 0;
let timer = 0;

async function refresh() {
  clearTimeout(timer);
  const mine = ++round;
  const [, path = "", query = ""] = location.hash.match(/^#\/([^?]*)\??(.*)/) ?? [];
  const page = pageAt(path);
  const started = performance.now();
  try {
    const [status, draw] = await Promise.all([get("status"), page.load(new URLSearchParams(query))]);
    if (mine !== round) return;
    if (!page.root.isConnected) main.replaceChildren(page.root);
    main.classList.remove("outdated");
    showStatus(/** @type {Status} */ (status));
    draw(/** @type {Status} */ (status));
  } catch (failure) {
    if (mine !== round) return;
    if (failure instanceof Refusal && failure.status === 401) return askForToken();
    showFailure(failure);
  }
  // A hidden tab goes on when it is seen again.
  const work = Math.min(performance.now() - started, PAUSE_MILLIS);
  if (!document.hidden) timer = setTimeout(refresh, Math.max(PAUSE_MILLIS, REST_PER_WORK * work));
}

/** @param {string} path */
function pageAt(path) {
  if (shown?.path !== path) {
    shown?.page.close?.();
    shown = { path, page: path === "machine" ? machinePage() : path === "pipeline" ? pipelinePage() : fleetPage() };
    scrollTo(0, 0);
    show(
      nav,
      choice("tabs", [
        { label: "Fleet", href: link(""), current: path !== "pipeline" },
        { label: "Pipeline", href: link("pipeline"), current: path === "pipeline" },
      ]),
    );
  }
  return shown.page;
}

/** @param {Status} status */
function showStatus({ source, now, ready, trouble, trouble_since, missing_topics, unread, series, full }) {
  const [tone, state] = trouble ? ["bad", "No Kafka"] : ready ? ["good", "Live"] : ["cool", "Starting"];
  show(
    pulse,
    SOURCES[source] &&
      el("span.badge.fair", { title: "A demo, which runs on the clock of its replay" }, SOURCES[source]),
    el("time", {}, time(now)),
    el(`span.dot.${tone}`, {}, state),
  );
  show(
    alerts,
    trouble &&
      notice(
        "bad",
        "Kafka is away",
        `${trouble} Nothing has arrived since ${time(trouble_since ?? now)}, and forecasts go stale as they age. This recovers by itself.`,
      ),
    !trouble &&
      !ready &&
      notice(
        "cool",
        "Starting",
        unread > 0 ? `${count(unread)} recent records are left to read.` : "Waiting for Kafka.",
      ),
    !trouble &&
      missing_topics.length > 0 &&
      notice(
        "fair",
        "Missing topics",
        `Kafka does not show ${missing_topics.join(", ")}. The job creates its topics when it starts.`,
      ),
    full &&
      notice(
        "fair",
        "Full",
        `The server holds its limit of ${count(series)} series, and may be leaving new ones out. Raise --max-served-series, or its heap.`,
      ),
  );
}

/** @param {unknown} failure */
function showFailure(failure) {
  main.classList.add("outdated");
  if (failure instanceof Refusal) return show(alerts, notice("fair", "Cannot show this", failure.message));
  console.error(failure);
  show(pulse, el("span.dot.bad", {}, "Offline"));
  show(alerts, notice("bad", "The server does not answer", "What is shown is out of date. Trying again."));
}

function askForToken() {
  if (main.querySelector(".sign-in"))
    return show(alerts, hasToken() && notice("bad", "Wrong token", "The server did not accept it."));
  const field = /** @type {HTMLInputElement} */ (
    el("input", {
      type: "password",
      autocomplete: "current-password",
      required: "",
      pattern: " *[!-~]+ *",
      "aria-label": "Token",
      placeholder: "Token",
    })
  );
  const form = el(
    "form.panel.sign-in",
    {},
    el("h1", {}, "Sign in"),
    el("p.note", {}, "This server asks for its token, which is kept until you close this tab."),
    field,
    el("button", {}, "Continue"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keepToken(field.value.trim());
    refresh();
  });
  show(pulse);
  show(alerts);
  main.classList.remove("outdated");
  main.replaceChildren(form);
  field.focus();
}

addEventListener("hashchange", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
refresh();
