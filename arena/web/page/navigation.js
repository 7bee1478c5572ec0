// A view's address is the fragment of the URL, as in #results?event=demo&game=3.

import { html, pause } from "./dom.js";

/**
 * @param {string} view
 * @param {Record<string, string | number>} parameters empty ones are left out
 */
export function addressOf(view, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters)
    .filter(([, value]) => value !== "").map(([name, value]) => [name, String(value)])).toString();
  return `#${view}${query && "?"}${query}`;
}

export function currentAddress() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view, parameters: new URLSearchParams(query.join("?")) };
}

/**
 * Changes the address without showing the view anew.
 * @param {string} address
 */
export function noteAddress(address) {
  history.replaceState(null, "", address);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** A place for a view's trouble; it is hidden while empty. */
export function problemLine() {
  return html("p", { class: "problem", role: "alert" });
}

/**
 * Calls `update` about once a second while the view is in sight. Slow updates come less often, so
 * that watching an event takes little of the processor from its games.
 * @param {AbortSignal} leaving
 * @param {HTMLElement} problem
 * @param {() => Promise<void>} update
 */
export async function keepFresh(leaving, problem, update) {
  for (let took = 0; ;) {
    await pause(Math.max(1000, 10 * took));
    if (leaving.aborted) return;
    const started = performance.now();
    try {
      if (!document.hidden) await update();
      problem.textContent = "";
    } catch (error) {
      problem.textContent = messageOf(error);
    }
    took = Math.min(performance.now() - started, 1000);
  }
}
