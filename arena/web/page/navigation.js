// A view's address is the fragment of the URL, as in #results?event=demo&game=3.

import { recall, remember } from "./text/language.js";

/**
 * @param {string} view
 * @param {Record<string, string | number>} parameters empty ones are left out
 */
export function addressOf(view, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters)
    .filter(([, value]) => value !== "").map(([name, value]) => [name, String(value)])).toString();
  return `#${view}${query && "?"}${query.replace(/%2F/g, "/")}`;
}

/** @param {string} address */
function partsOf(address) {
  const [view, ...query] = address.slice(1).split("?");
  return { view, parameters: new URLSearchParams(query.join("?")) };
}

export function currentAddress() {
  return partsOf(location.hash);
}

/**
 * What the address held when this tab last showed the view.
 * @param {string} view
 */
export function lastParameters(view) {
  return partsOf(recall("sessionStorage", `address-${view}`) ?? "").parameters;
}

let pendingNote = 0;

/**
 * Changes the address without showing the view anew.
 * @param {string} address
 * @param {"replaceState" | "pushState"} how the second lets Back return to the present one
 */
export function noteAddress(address, how = "replaceState") {
  clearTimeout(pendingNote);
  if (address !== location.hash) history[how](null, "", address);
  remember("sessionStorage", `address-${partsOf(address).view}`, address);
}

/**
 * The same after a moment, since browsers refuse as many changes as a held key makes.
 * @param {string} address
 */
export function noteAddressSoon(address) {
  const present = location.hash;
  clearTimeout(pendingNote);
  pendingNote = setTimeout(() => location.hash === present && noteAddress(address), 150);
}
