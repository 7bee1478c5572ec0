// The paths of a tuning's options.

import { Chart } from "../chart.js";
import { html } from "../dom.js";
import { say } from "../text/language.js";

/**
 * The chart spans the option's range, so a value that presses against an end shows it.
 * @param {Tuning} tuning
 * @param {Tuning["options"][0]} option
 */
function optionChart({ rounds, path, params }, { name, low, high }) {
  /** @type {[number, number][]} */
  const points = path.map((step) => [step.round, step.params[name]]);
  const chart = new Chart(say.pathOf(name), [0, rounds], [low, high]);
  chart.addAxes(undefined, String);
  chart.addLevel(params[name], "best");
  chart.addCurve(points, "series tint-0");
  chart.addDot(points[points.length - 1], "series tint-0");
  return html("figure", {},
    html("figcaption", {}, html("b", {}, name), ` ${Number(points[0][1].toPrecision(6))} → ${params[name]} `,
      html("span", { class: "note" }, say.soughtIn(low, high))),
    html("div", { class: "chart-box" }, chart.element));
}

/** @param {Tuning} tuning */
export function tuningCharts(tuning) {
  const { options, params, path, rounds } = tuning;
  return [
    html("p", {}, say.tunedValues(path[path.length - 1].round, rounds)),
    html("pre", { class: "tuned" }, options.map(({ name }) => {
      const word = `option.${name}=${params[name]}`;
      return /^[\w.=+-]+$/.test(word) ? word : `'${word.replace(/'/g, "'\\''")}'`;
    }).join(" ")),
    html("div", { class: "paths" }, options.map((option) => optionChart(tuning, option))),
    html("p", { class: "note" }, say.tuningNote),
  ];
}
