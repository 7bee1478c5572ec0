// Players' names on the page.

import { html } from "../dom.js";
import { addressOf } from "../navigation.js";

/**
 * A name that wraps between its parts, so that deep@nodes=1280 is not read as deep@nodes=1.
 * @param {string} name
 */
export function wrappingName(name) {
  return name.split(/([@=_./])/).flatMap((part, index) => index % 2 === 0 ? [part] : [part, html("wbr")]);
}

/**
 * A name that leads to its player's page.
 * @param {string} name
 * @param {string} event empty for all
 * @param {string} [shown] an entrant's name, where `name` is that of its present version
 */
export function playerLink(name, event, shown = name) {
  const href = addressOf("player", { name, event });
  return html("a", { class: "player", href, "data-key": href }, wrappingName(shown));
}
