// The token travels in a header alone, and is gone when the tab closes.
const TOKEN = "loadcast-token";
const PATIENCE_MILLIS = 15_000;

/** An answer other than 200. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} detail
   */
  constructor(status, detail) {
    super(detail);
    this.status = status;
  }
}

/** @param {string} token */
export function keepToken(token) {
  sessionStorage.setItem(TOKEN, token);
}

export function hasToken() {
  return sessionStorage.getItem(TOKEN) !== null;
}

/**
 * @param {string} path
 * @param {Record<string, string>} query
 * @returns {Promise<unknown>}
 */
export async function get(path, query = {}) {
  const response = await fetch(`api/${path}?${new URLSearchParams(query)}`, {
    headers: hasToken() ? { Authorization: `Bearer ${sessionStorage.getItem(TOKEN)}` } : {},
    signal: AbortSignal.timeout(PATIENCE_MILLIS),
  });
  const body = await response.json();
  if (!response.ok) throw new Refusal(response.status, body.detail);
  return body;
}
