// A position as a small board, cheap enough to draw by the hundred.

import { polyline, stoneRadius } from "../board/drawing.js";
import { Geometry } from "../board/geometry.js";
import { svg } from "../dom.js";

const margin = 52;

/**
 * @param {Variant} variant
 * @returns {(stones: string) => SVGElement}
 */
export function thumbnails(variant) {
  const geometry = new Geometry(variant, false);
  const { left, right, top, bottom } = geometry.bounds;
  const viewBox =
    [left - margin, top - margin, right - left + 2 * margin, bottom - top + 2 * margin].join(" ");
  const d = geometry.strokes.map((spots) => `M${polyline(spots)}`).join("");
  return (stones) => svg("svg", { viewBox, "aria-hidden": "true" }, svg("path", { d }),
    variant.points.flatMap((point, index) => {
      const { x, y } = geometry.spot(point);
      return stones[index] === "." ? [] :
        [svg("circle", { class: stones[index], cx: x, cy: y, r: stoneRadius + 4 })];
    }));
}
