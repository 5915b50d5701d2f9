// The answers of the JSON API, and what the pages have in common.

export type Figure = number | null;
export type Diagnosis = { reason: string; detail: string; since: Figure };

export type Status = {
  now: number;
  source: "live" | "replay" | "synthetic";
  speed: number;
  ready: boolean;
  trouble: string | null;
  trouble_since: Figure;
  missing_topics: string[];
  unread: number;
  series: number;
  full: boolean;
};

export type Row = {
  machine: string;
  metric: string;
  labels: Record<string, string>;
  percent: boolean;
  views: string[];
  diagnosis: Diagnosis;
  age_seconds: number;
  observed: number;
  peak: Figure;
  skill: Figure;
  history: Figure[];
  forecast: number[];
  low: number[];
  high: number[];
};
export type Fleet = { counts: Record<string, number>; metrics: string[]; total: number; offset: number; rows: Row[] };

export type Errors = Record<"count" | "mae" | "rmse" | "nmae" | "skill" | "coverage", Figure>;
export type Model = {
  model: string;
  diagnosis: Diagnosis;
  fresh: boolean;
  time: number;
  step_seconds: number;
  observed: number;
  forecast: number[];
  quantiles: Record<"0.1" | "0.9" | "0.99", number[]>;
  peak: number;
  past: Record<"observed" | "next" | "last" | "last_bound", Figure[]>;
  next_errors: Errors | null;
  horizon_errors: Errors | null;
};
export type Modes = { time: number; frequencies: number[]; modes: Figure[][]; residual: Figure[] };
export type Series = {
  metric: string;
  percent: boolean;
  group: boolean;
  labels: Record<string, string>;
  model: string;
  models: Model[];
  modes: Modes | null;
};
export type Reject = {
  reason: string;
  detail: string;
  machine: string | null;
  time: number;
  topic: string;
  partition: number;
  offset: number;
  payload: string;
};
export type Machine = {
  machine: string;
  diagnosis: Diagnosis;
  metrics: { metric: string; diagnosis: Diagnosis }[];
  series: Series | null;
  reject: Reject | null;
};

export type Pipeline = {
  traffic: { time: number; step_seconds: number; forecasts: number[]; rejects: number[]; lag_seconds: Figure[] };
  rejects: { reason: string; count: number; examples: Reject[] }[];
  records: number;
  unreadable: number;
  refused: number;
};

/** `load` fetches, and gives what then shows the answer, so that one that comes too late can be dropped. */
export type Page = {
  root: HTMLElement;
  load(params: URLSearchParams): Promise<(status: Status) => void>;
  close?(): void;
};

/** `colour` names a CSS variable. A line with `down` is a band, from those values up to its own. */
export type Line = { label: string; colour: string; values: Figure[]; down?: Figure[]; dashed?: boolean };
/** Times are in milliseconds. What follows `present` is shaded. `ticks` are the spacings that the values' axis may have. */
export type Plot = {
  start: number;
  step: number;
  lines: Line[];
  format(value: Figure): string;
  present?: number;
  ceiling?: number;
  fromZero?: boolean;
  ticks?: number[];
};
