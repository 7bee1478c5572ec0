// The tabs with which a narrow screen shows one part of the analysis at a time, under the board.

import { html } from "../dom.js";

/** It lasts while the visitor goes from game to game. */
let lastChosen = "";

/**
 * @param {HTMLElement} view whose data-panel names the chosen part, for the style sheet
 * @param {Record<string, string>} titles by the parts' names
 * @param {string} [first] until the visitor has chosen one
 */
export function panelTabs(view, titles, first) {
  const tabs = Object.entries(titles).map(([name, title]) =>
    html("button", { name: `panel-${name}`, value: name, onclick: () => show(lastChosen = name) }, title));
  /** @param {string} name */
  const show = (name) => {
    view.dataset.panel = name;
    for (const tab of tabs) tab.ariaPressed = String(tab.value === name);
  };
  show(lastChosen || first || tabs[0].value);
  return html("div", { class: "panel-tabs segments" }, tabs);
}
