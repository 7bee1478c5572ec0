// A chart that fills its box at any size. Lines are stretched with it, and text is not.

import { svg } from "./dom.js";

/**
 * Round numbers from `low` to `high`, about `count` of them.
 * @param {number} low
 * @param {number} high
 * @param {number} count
 * @param {number} leastStep
 */
export function ticksBetween(low, high, count, leastStep = 0.01) {
  const rough = Math.max((high - low) / count, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => power * factor >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 },
    (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/**
 * @param {number} value
 * @param {number} [digits]
 */
export function signed(value, digits) {
  const size = digits === undefined ? String(Math.abs(value)) : Math.abs(value).toFixed(digits);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

export class Chart {
  /**
   * @param {string} label
   * @param {number} width the horizontal axis runs from 0 to this
   * @param {number} low
   * @param {number} high
   */
  constructor(label, width, low, high) {
    this.width = Math.max(width, 1);
    this.low = low;
    this.high = high;
    this.element = svg("svg", { class: "chart", role: "img", "aria-label": label });
  }

  /** @param {number} value */
  x(value) {
    return 100 * value / this.width;
  }

  /** @param {number} value */
  y(value) {
    return 100 * (this.high - value) / (this.high - this.low);
  }

  addAxes() {
    for (const value of ticksBetween(this.low, this.high, 6)) {
      this.addLevel(value, value === 0 ? "zero" : "grid");
      this.element.append(svg("text", { x: -8, y: `${this.y(value)}%`, class: "y-tick" }, signed(value)));
    }
    for (const value of ticksBetween(0, this.width, 5, 1)) {
      this.element.append(svg("text", { x: `${this.x(value)}%`, y: "100%", dy: 18, class: "x-tick" },
        value.toLocaleString("en")));
    }
  }

  /**
   * @param {number} value
   * @param {string} kind
   * @param {string} [text]
   */
  addLevel(value, kind, text) {
    const y = `${this.y(value)}%`;
    this.element.append(svg("line", { class: kind, x2: "100%", y1: y, y2: y }));
    if (text) this.element.append(svg("text", { class: kind, x: 6, y, dy: value > 0 ? -6 : 15 }, text));
  }

  /**
   * @param {number} from
   * @param {number} to
   * @param {number} bottom
   * @param {number} top
   * @param {string} kind
   */
  addArea(from, to, bottom, top, kind) {
    this.element.append(svg("rect", {
      class: kind, x: `${this.x(from)}%`, width: `${this.x(to - from)}%`,
      y: `${this.y(top)}%`, height: `${this.y(bottom) - this.y(top)}%`,
    }));
  }

  /**
   * @param {[number, number][]} points
   * @param {string} kind
   */
  addCurve(points, kind) {
    this.element.append(svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("polyline", {
        class: `curve ${kind}`, points: points.map(([x, y]) => `${this.x(x)},${this.y(y)}`).join(" "),
      })));
  }

  /**
   * @param {[number, number]} point
   * @param {string} kind
   */
  addDot([x, y], kind) {
    this.element.append(svg("circle", { class: kind, cx: `${this.x(x)}%`, cy: `${this.y(y)}%`, r: 4.5 }));
  }

  /**
   * An upright line.
   * @param {string} kind
   * @returns {(value: number) => void} what moves it
   */
  addMarker(kind) {
    const line = svg("line", { class: kind, y2: "100%" });
    this.element.append(line);
    return (value) => ["x1", "x2"].forEach((end) => line.setAttribute(end, `${this.x(value)}%`));
  }
}
