// The still picture of a board. It needs no style sheet, so the manual uses it as it is.

import { svg } from "../dom.js";
import { halfway } from "./geometry.js";

/** @typedef {import("./geometry.js").Geometry} Geometry */
/** @typedef {import("./geometry.js").Spot} Spot */

export const stoneRadius = 31;
const margin = 72;
const ink = "#4a3520";
const cinnabar = "#b23a26";
const typeface = "'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif";

/** @param {Spot[]} spots */
export function polyline(spots) {
  return spots.map(({ x, y }) => `${Number(x.toFixed(1))},${Number(y.toFixed(1))}`).join(" ");
}

function paints() {
  /** @type {(stops: [number, string][]) => SVGElement[]} */
  const shades = (stops) => stops.map(([offset, colour]) =>
    svg("stop", { offset, "stop-color": colour }));
  const light = { cx: 0.36, cy: 0.3, r: 0.8 };
  return svg("defs", {},
    svg("linearGradient", { id: "wood", x2: 1, y2: 1 }, shades([[0, "#f0d9a8"], [1, "#e0bd7e"]])),
    svg("radialGradient", { id: "stone-x", ...light },
      shades([[0, "#6a6661"], [0.45, "#2a2724"], [1, "#0f0e0d"]])),
    svg("radialGradient", { id: "stone-o", ...light },
      shades([[0, "#ffffff"], [0.55, "#f4f0e6"], [1, "#cbc4b4"]])));
}

/**
 * A piece around the origin.
 * @param {string} side
 */
export function stoneShape(side) {
  return svg("g", {},
    svg("circle", { cx: 1.5, cy: 4, r: stoneRadius + 1, fill: "#3a2508", opacity: 0.3 }),
    svg("circle", {
      r: stoneRadius, fill: `url(#stone-${side})`, stroke: side === "o" ? "#9c937f" : "#000",
      "stroke-width": 0.8,
    }));
}

/**
 * @param {Spot} spot
 * @param {string} side
 */
export function stoneAt({ x, y }, side) {
  return svg("g", { transform: `translate(${x} ${y})` }, stoneShape(side));
}

/**
 * @param {Spot} spot
 * @param {string} text
 * @param {Record<string, string | number>} look
 */
function lettering({ x, y }, text, look = {}) {
  return svg("text", { x, y, dy: "0.35em", ...look }, text);
}

/**
 * @param {Variant} variant
 * @param {Geometry} geometry
 */
function coordinates(variant, geometry) {
  const { left, bottom } = geometry.bounds;
  const files = new Set(variant.points.map((point) => point[0]));
  const ranks = new Set(variant.points.map((point) => point[1]));
  return svg("g", { fill: "#6f5430", "font-size": 18, "aria-hidden": "true" },
    [...files].map((file) => lettering({ x: geometry.spot(`${file}1`).x, y: bottom + 53 }, file)),
    [...ranks].map((rank) => lettering({ x: left - 53, y: geometry.spot(`a${rank}`).y }, rank)));
}

/**
 * The well, and the rings around the points that have a rule of their own.
 * @param {Variant} variant
 * @param {Geometry} geometry
 */
function markings(variant, geometry) {
  /** @type {(points: string[], look: Record<string, string>) => SVGElement[]} */
  const rings = (points, look) => points.map((point) => {
    const { x, y } = geometry.spot(point);
    return svg("circle", { cx: x, cy: y, r: 38, "stroke-width": 2.5, ...look });
  });
  return svg("g", {},
    rings(variant.traps, { class: "trap", fill: `${cinnabar}22`, stroke: cinnabar }),
    rings(variant.guarded, { fill: "none", stroke: ink, "stroke-dasharray": "4 5.55" }),
    variant.marks.map(({ between, label }) => {
      const [first, second] = between.split(" ").map((point) => geometry.spot(point));
      const spot = halfway(first, second);
      return svg("g", { class: "well" },
        svg("circle", { cx: spot.x, cy: spot.y, r: 32, fill: "#bcd3cf", stroke: ink, "stroke-width": 2.5 }),
        svg("circle", { cx: spot.x, cy: spot.y, r: 26, fill: "none", stroke: ink }),
        lettering(spot, label, { fill: ink, "font-size": Math.min(28, 70 / label.length) }));
    }));
}

/**
 * The board without pieces.
 * @param {Variant} variant
 * @param {Geometry} geometry
 */
export function emptyBoard(variant, geometry) {
  const { left, right, top, bottom } = geometry.bounds;
  const [x, y] = [left - margin, top - margin];
  const [width, height] = [right - left + 2 * margin, bottom - top + 2 * margin];
  return svg("svg", {
    viewBox: `${x} ${y} ${width} ${height}`, "font-family": typeface, "text-anchor": "middle",
  },
  paints(),
  svg("rect", { x, y, width, height, rx: 16, fill: "url(#wood)" }),
  coordinates(variant, geometry),
  svg("g", {
    class: "lines", fill: "none", stroke: ink, "stroke-width": 2.2, "stroke-linecap": "round",
  }, geometry.strokes.map((spots) => svg("polyline", { points: polyline(spots) }))),
  svg("g", { fill: ink }, variant.points.map((point) =>
    svg("circle", { cx: geometry.spot(point).x, cy: geometry.spot(point).y, r: 5 }))),
  markings(variant, geometry));
}

/**
 * A line of three points before and after a capture. It borrows the paints of the page's board.
 * @param {string} before three of x, o and a dot, the point on which Black arrives
 * @param {string} after
 */
export function patternPicture(before, after) {
  /** @type {(stones: string, left: number) => SVGElement[]} */
  const row = (stones, left) => [
    svg("line", { x1: left, x2: left + 160, stroke: ink, "stroke-width": 4 }),
    ...[...stones].flatMap((side, index) => {
      const x = left + 80 * index;
      if (side !== ".") return side === "-" ? [] : [stoneAt({ x, y: 0 }, side)];
      return [stoneAt({ x, y: 0 }, "x"), svg("circle", { cx: x, r: 10, fill: "#f0b63c" })];
    })];
  return svg("svg", { class: "pattern", viewBox: "-50 -48 570 98", "aria-hidden": "true" },
    svg("rect", { x: -50, y: -48, width: 570, height: 98, rx: 20, fill: "#ead09b" }),
    row(before, 0),
    svg("path", { d: "M215 0h40m-15-14 15 14-15 14", fill: "none", stroke: ink, "stroke-width": 5 }),
    row(after, 310));
}
