// The scores that the two players gave during a game, over the true values where they are known.

import { Chart } from "./chart.js";
import { card, html } from "./dom.js";
import { trueWinner } from "./game-parts.js";
import { say } from "./language.js";

/** @type {Side[]} */
const bothSides = ["x", "o"];
/** Engines give huge scores for won games; these would flatten the rest. */
const mostPieces = 40;

/**
 * One player's scores in pieces, from Black's side. A forced end is infinite.
 * @param {Frame[]} frames
 * @param {Side} side
 * @returns {[number, number][]}
 */
function scoresOf(frames, side) {
  return frames.flatMap(({ score, mate }, ply) => {
    const own = mate === undefined ? score : mate > 0 ? Infinity : -Infinity;
    if (own === undefined || frames[ply - 1].side !== side) return [];
    return [[ply, (side === "x" ? own : -own) / 100]];
  });
}

/**
 * Shades the half of the side that wins with perfect play.
 * @param {Chart} chart
 * @param {Frame[]} frames
 */
function shadeTrueValues(chart, frames) {
  let start = 0;
  frames.forEach((frame, ply) => {
    const winner = trueWinner(frame);
    if (ply + 1 < frames.length && trueWinner(frames[ply + 1]) === winner) return;
    const [bottom, top] = winner === "x" ? [0, chart.high] : [chart.low, 0];
    if (winner) chart.addArea(start, Math.min(ply + 1, chart.width), bottom, top, "truth");
    start = ply + 1;
  });
}

/**
 * Nothing for a game with neither scores nor values.
 * @param {StoredGame} game
 * @param {(ply: number) => void} onChoose
 */
export function scoreGraph({ frames, p1, p2 }, onChoose) {
  const curves = bothSides.map((side) => scoresOf(frames, side));
  const solved = frames.some(({ value }) => value);
  if (frames.length < 2 || (!solved && curves.flat().length === 0)) return undefined;
  const sizes = curves.flat().map(([, pieces]) => Math.abs(pieces)).filter(isFinite);
  const reach = Math.min(sizes.reduce((most, size) => Math.max(most, size), 1), mostPieces) * 1.15;
  const chart = new Chart(say.scores, frames.length - 1, -reach, reach);
  shadeTrueValues(chart, frames);
  chart.addAxes();
  const decisive = frames.findIndex((frame) => frame.decisive);
  if (decisive >= 0) chart.addMarker("decisive")(decisive);
  curves.forEach((curve, index) => chart.addCurve(
    curve.map(([ply, pieces]) => [ply, Math.min(Math.max(pieces, -reach), reach)]), bothSides[index]));
  const moveCursor = chart.addMarker("cursor");
  chart.element.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.element.getBoundingClientRect();
    onChoose(Math.round((clientX - left) / width * chart.width));
  });
  /** @type {(kind: string, text: string) => HTMLElement} */
  const key = (kind, text) => html("span", {}, html("i", { class: kind }), text);
  const element = card(say.scores, { class: "scores" }, html("div", { class: "chart-box" }, chart.element),
    html("p", { class: "note legend" },
      [p1, p2].map((name, index) => curves[index].length > 0 && key(bothSides[index], say.opinionOf(name))),
      solved && key("truth", say.trueValue), html("span", {}, say.scoreNote)));
  return { element, moveCursor };
}
