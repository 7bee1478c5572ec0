// Keeps a view up to date without getting in its reader's way.

import { pause } from "./dom.js";

let pressed = false;
addEventListener("pointerdown", ({ button, target }) => {
  // A menu swallows the release.
  pressed = button === 0 && !(target instanceof HTMLSelectElement);
}, true);
for (const release of ["pointerup", "pointercancel", "dragend", "blur"]) {
  addEventListener(release, ({ target }) => {
    if (release !== "blur" || target === window) pressed = false;
  }, true);
}

/** A click is lost if its element is replaced between press and release, so changes wait for this. */
export async function handsOff() {
  while (pressed) {
    while (pressed) await pause(50);
    await pause(100);
  }
}

/**
 * Calls `update` about once a second while the view is in sight. Slow updates come less often, so
 * that watching an event takes little of the processor from its games.
 * @param {AbortSignal} leaving
 * @param {import("./problem.js").Problem} problem
 * @param {() => Promise<void>} update
 */
export async function keepFresh(leaving, problem, update) {
  for (let took = 0; ;) {
    await pause(Math.max(1000, 10 * took));
    await handsOff();
    if (leaving.aborted) return;
    if (document.hidden) continue;
    const started = performance.now();
    await update().then(() => problem.clear(), (error) => problem.show(error));
    took = Math.min(performance.now() - started, 1000);
  }
}
