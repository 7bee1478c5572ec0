// Says what went wrong, in the page's language.

import { html, refill } from "./dom.js";
import { addressOf, currentAddress } from "./navigation.js";
import { RefusalError } from "./source/refusal.js";
import { say } from "./text/language.js";

/**
 * The arena keeps an engine's standard error as one line, with escapes.
 * @param {string} text
 */
export function withErrorOutput(text) {
  const [cause, ...output] = text.split("; stderr: ");
  const lines = output.join("; stderr: ").replace(/(\\x0d)?\\n/g, "\n").replace(/\\x09/g, "\t");
  return [cause, lines !== "" && html("pre", {}, lines)];
}

/** @param {unknown} error */
function isHopeless(error) {
  return error instanceof RefusalError && [400, 404, 413].includes(error.status);
}

/** A place for a view's trouble; it is hidden while empty. */
export class Problem {
  element = html("div", { class: "problem", role: "alert" });
  shown = "";

  /**
   * @param {unknown} error
   * @param {() => unknown} [retry] offered unless it would only fail again
   */
  show(error, retry) {
    const message = error instanceof Error ? error.message : String(error);
    if (!retry && message === this.shown) return;
    this.shown = message;
    const translation = error instanceof RefusalError && error.status !== 0 && say.refusal(error);
    refill(this.element,
      html("div", {}, translation || withErrorOutput(message)),
      translation && html("details", {}, html("summary", {}, say.serverWords), withErrorOutput(message)),
      retry && !isHopeless(error) && html("button", { name: "retry", onclick: retry }, say.retry));
    // Whoever can try again is waiting for something, and must see why it does not come.
    if (retry) this.element.scrollIntoView({ block: "nearest" });
  }

  clear() {
    this.shown = "";
    refill(this.element);
  }
}

/**
 * What stands in the place of a view that cannot be shown.
 * @param {unknown} error
 * @param {string} tab
 * @param {() => void} retry
 */
export function failedView(error, tab, retry) {
  const problem = new Problem();
  problem.show(error, retry);
  const ofGame = error instanceof RefusalError && ["fen", "move"].includes(error.kind);
  const variant = ofGame && currentAddress().parameters.get("variant") || "";
  const onclick = () => { location.hash = addressOf(tab, tab === "results" ? {} : { variant, new: 1 }); };
  return html("div", { class: "failed" }, isHopeless(error) && html("h1", {}, say.badLink), problem.element,
    isHopeless(error) &&
      html("button", { name: "new", class: "primary", onclick },
        tab === "results" ? say.events : say.newGame));
}
