// The page's language, and the choices that the browser keeps for it.

import { chinese } from "./chinese.js";
import { english } from "./english.js";

/**
 * A browser may deny storage, as some do to a file that is opened from a mail.
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} key
 * @returns {any}
 */
export function recall(place, key) {
  try {
    return JSON.parse(window[place].getItem(`tiaojia-${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {"localStorage" | "sessionStorage"} place
 * @param {string} key
 * @param {unknown} value
 */
export function remember(place, key, value) {
  try {
    window[place].setItem(`tiaojia-${key}`, JSON.stringify(value));
  } catch {
    // Then the choice lasts only as long as the page.
  }
}

/** Every text of the page. */
export let say = String(recall("localStorage", "language") ?? navigator.language).startsWith("zh") ?
  chinese : english;

export function switchLanguage() {
  say = say === english ? chinese : english;
  remember("localStorage", "language", say.language);
}
