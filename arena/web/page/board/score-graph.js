// Scores through a game, over the true values where they are known.

import { Chart } from "../chart.js";
import { html } from "../dom.js";
import { say } from "../text/language.js";
import { trueWinner } from "./game-parts.js";

/** @typedef {{ name: string, kind: Side, points: [number, number][] }} Curve of plies and pieces */

/** @type {Side[]} */
const bothSides = ["x", "o"];
/** Engines give huge scores for won games; these would flatten the rest. */
const mostPieces = 40;

/**
 * In pieces, from Black's side. A forced end is infinite.
 * @param {Opinion} opinion
 * @param {Side} side whose it is
 */
export function blacksScore({ score, mate }, side) {
  const own = mate === undefined ? score : mate > 0 ? Infinity : -Infinity;
  return own === undefined ? undefined : (side === "x" ? own : -own) / 100;
}

/**
 * @param {StoredGame} game
 * @returns {Curve[]}
 */
export function playersCurves({ frames, p1, p2 }) {
  return bothSides.map((kind) => ({
    name: kind === "x" ? p1 : p2, kind,
    points: frames.slice(0, -1).flatMap(({ side, ply }, index) => {
      const pieces = side === kind ? blacksScore(frames[index + 1], side) : undefined;
      return pieces === undefined ? [] : [[ply, pieces]];
    }),
  }));
}

/**
 * Shades the half of the side that wins with perfect play.
 * @param {Chart} chart
 * @param {Frame[]} frames
 */
function shadeTrueValues(chart, frames) {
  let start = frames[0].ply;
  frames.forEach((frame, index) => {
    const winner = trueWinner(frame);
    if (index + 1 < frames.length && trueWinner(frames[index + 1]) === winner) return;
    const [bottom, top] = winner === "x" ? [0, chart.high] : [chart.low, 0];
    if (winner) chart.addArea(start, Math.min(frame.ply + 1, chart.right), bottom, top, "truth");
    start = frame.ply + 1;
  });
}

/**
 * Nothing for a game with neither scores nor values.
 * @param {Frame[]} frames
 * @param {Curve[]} all
 * @param {(index: number) => void} onChoose
 */
export function scoreGraph(frames, all, onChoose) {
  const curves = all.filter(({ points }) => points.length > 0);
  const solved = frames.some(({ value }) => value);
  if (frames.length < 2 || (!solved && curves.length === 0)) return undefined;
  const sizes = curves.flatMap(({ points }) => points.map(([, pieces]) => Math.abs(pieces))).filter(isFinite);
  const reach = Math.min(sizes.reduce((most, size) => Math.max(most, size), 1), mostPieces) * 1.15;
  const [first, last] = [frames[0].ply, frames[frames.length - 1].ply];
  const chart = new Chart(say.scores, [first, last], [-reach, reach]);
  shadeTrueValues(chart, frames);
  chart.addAxes();
  const decisive = frames.find((frame) => frame.decisive);
  if (decisive) chart.addMarker("decisive")(decisive.ply - 1);
  for (const { points, kind } of curves) {
    chart.addCurve(points.map(([ply, pieces]) => [ply, Math.min(Math.max(pieces, -reach), reach)]), kind);
  }
  const cursor = chart.addMarker("cursor");
  chart.element.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.element.getBoundingClientRect();
    onChoose(Math.round((clientX - left) / width * (last - first)));
  });
  /** @type {(kind: string, text: string) => HTMLElement} */
  const key = (kind, text) => html("span", {}, html("i", { class: kind }), text);
  const element = html("div", { class: "scores" }, html("div", { class: "chart-box" }, chart.element),
    html("p", { class: "note legend" }, curves.map(({ kind, name }) => key(kind, say.opinionOf(name))),
      solved && key("truth", say.trueValue), html("span", {}, say.scoreNote)));
  return { element, moveCursor: (/** @type {number} */ index) => cursor(first + index) };
}
