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
   * @param {[number, number]} across
   * @param {[number, number]} upward
   */
  constructor(label, [left, right], [low, high]) {
    this.left = left;
    this.right = right > left ? right : left + 1;
    this.low = low;
    this.high = high;
    this.element = svg("svg", { class: "chart", role: "img", "aria-label": label });
  }

  /** @param {number} value */
  x(value) {
    return 100 * (value - this.left) / (this.right - this.left);
  }

  /** @param {number} value */
  y(value) {
    return 100 * (this.high - value) / (this.high - this.low);
  }

  /**
   * @param {[number, string][]} [ticks] along the bottom; by default round whole numbers
   * @param {(value: number) => string} textOf for those at the side
   */
  addAxes(ticks, textOf = signed) {
    for (const value of ticksBetween(this.low, this.high, 6, 0)) {
      this.addLevel(value, value === 0 ? "zero" : "grid");
      this.element.append(svg("text", { x: -8, y: `${this.y(value)}%`, class: "y-tick" }, textOf(value)));
    }
    const usual = ticksBetween(this.left, this.right, 5, 1)
      .map((value) => /** @type {[number, string]} */ ([value, value.toLocaleString("en")]));
    for (const [value, text] of ticks ?? usual) {
      this.element.append(svg("text", { x: `${this.x(value)}%`, y: "100%", dy: 18, class: "x-tick" }, text));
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
      class: kind, x: `${this.x(from)}%`, width: `${this.x(to) - this.x(from)}%`,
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
   * @param {string} [title]
   */
  addDot([x, y], kind, title) {
    this.element.append(svg("circle", { class: kind, cx: `${this.x(x)}%`, cy: `${this.y(y)}%`, r: 4.5 },
      title && svg("title", {}, title)));
  }

  /**
   * @param {number} at
   * @param {number[]} interval its bottom and top
   * @param {string} kind
   */
  addBar(at, interval, kind) {
    const [x, [y1, y2]] = [`${this.x(at)}%`, interval.map((end) => `${this.y(end)}%`)];
    this.element.append(svg("line", { class: kind, x1: x, x2: x, y1, y2 }));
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
