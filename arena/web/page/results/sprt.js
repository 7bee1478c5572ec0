// The path of a sequential test.

import { Chart, signed } from "../chart.js";
import { html } from "../dom.js";
import { say } from "../text/language.js";

/**
 * @param {Sprt} test
 * @param {string[]} players
 */
export function sprtChart(test, players) {
  const ratios = test.path.map(([, ratio]) => ratio);
  const last = test.path[test.path.length - 1];
  const room = 0.16 * (test.upper - test.lower);
  const chart = new Chart(say.sprtPath, [0, Math.max(1.04 * last[0], 10)],
    [Math.min(test.lower, ...ratios) - room, Math.max(test.upper, ...ratios) + room]);
  chart.addArea(0, chart.right, test.upper, chart.high, "H1");
  chart.addArea(0, chart.right, chart.low, test.lower, "H0");
  chart.addAxes();
  chart.addLevel(test.upper, "H1", `H1 ${signed(test.upper, 2)}`);
  chart.addLevel(test.lower, "H0", `H0 ${signed(test.lower, 2)}`);
  chart.addCurve(test.path, "llr");
  chart.addDot(last, "llr");
  return [
    html("p", {}, say.sprtNote(players, test), " ",
      html("b", { class: "llr-now" }, `LLR ${signed(last[1], 2)}`)),
    html("div", { class: "chart-box tall" }, chart.element),
    html("p", { class: "note" }, `${say.sprtPath} · ${say.sprtCounts(test.counts)}`),
  ];
}
