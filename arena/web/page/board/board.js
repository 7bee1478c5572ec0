// A board that moves its pieces and takes clicks, drags and keys. It is told everything that it shows.

import { svg } from "../dom.js";
import { say } from "../text/language.js";
import { enableDragging } from "./dragging.js";
import { emptyBoard, polyline, stoneAt, stoneRadius, stoneShape } from "./drawing.js";
import { Geometry, distance, spacing } from "./geometry.js";

/** @typedef {import("./geometry.js").Spot} Spot */
/**
 * How to show one point.
 * @typedef {object} PointMark
 * @property {"movable" | "chosen" | "target" | "taking" | "sparable"} kind
 * @property {Value} [value]
 */

/**
 * What a person's clicks and drags mean.
 * @typedef {object} Hand
 * @property {(point: string | null) => void} pick null asks to let go of a piece
 * @property {(point: string) => boolean} canLift
 * @property {(point: string) => void} lift
 * @property {(from: string, to: string) => boolean} drop whether the piece stays there
 */

/** @type {Record<string, Spot | undefined>} */
const arrowKeys = {
  ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 },
};

/** @param {Value} value */
export function verdictClass([verdict]) {
  return ["loss", "draw", "win"][verdict + 1];
}

/**
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {number} duration
 */
function run(element, keyframes, duration) {
  return element.animate(keyframes, { duration, easing: "ease-in-out", fill: "forwards" }).finished;
}

/** @param {Value} value */
function valueBadge(value) {
  return svg("g", { class: `badge ${verdictClass(value)}` },
    svg("rect", { x: -27, y: -13, width: 54, height: 26, rx: 13 }),
    svg("text", { dy: "0.35em" }, say.shortValue(value)));
}

export class Board {
  /** @type {Map<string, SVGGElement>} */
  stones = new Map();
  /** @type {Map<string, SVGGElement>} */
  points = new Map();
  /** @type {Frame | undefined} replaced to call off an animation */
  shown;
  /** Where the piece came from that was dragged, and so need not slide. */
  dropped = "";
  trail = svg("g", { class: "trail" });
  stoneLayer = svg("g");
  arrowLayer = svg("g", { class: "arrow" });

  /**
   * @param {Variant} variant
   * @param {boolean} turned seen from the second player's seat
   * @param {Hand} [hand]
   */
  constructor(variant, turned, hand) {
    this.variant = variant;
    this.geometry = new Geometry(variant, turned);
    this.element = emptyBoard(variant, this.geometry);
    this.element.classList.add("board");
    this.element.setAttribute("role", hand ? "group" : "img");
    this.element.setAttribute("aria-label", hand ? say.boardHelp : say.board);
    this.element.querySelector(".lines")?.before(this.trail);
    this.element.append(this.stoneLayer, this.arrowLayer);
    if (!hand) return;
    this.addPoints((point) => hand.pick(point));
    enableDragging(this, hand);
  }

  /**
   * Tells the style sheet the board's size, so that what stands around it is no wider.
   * @param {HTMLElement} stage
   */
  fit(stage) {
    const { width, height } = this.element.viewBox.baseVal;
    stage.style.setProperty("--board-width", String(width));
    stage.style.setProperty("--board-height", String(height));
  }

  /** @param {(point: string | null) => void} onPick */
  addPoints(onPick) {
    for (const point of this.variant.points) {
      const { x, y } = this.geometry.spot(point);
      const element = svg("g", {
        class: "point", role: "button", "data-point": point, transform: `translate(${x} ${y})`,
        // One stop for the Tab key; the arrow keys do the rest.
        tabindex: this.points.size === 0 ? 0 : -1,
        onclick: () => { this.rove(point); onPick(point); },
        onkeydown: (/** @type {KeyboardEvent} */ event) => {
          const direction = arrowKeys[event.key];
          if (direction) this.rove(this.geometry.neighbour(point, direction))?.focus();
          else if (event.key === "Enter" || event.key === " ") onPick(point);
          else if (event.key === "Escape") onPick(null);
          else return;
          event.preventDefault();
        },
      }, svg("circle", { class: "reach", r: spacing / 2 - 4 }), svg("g"));
      this.points.set(point, element);
      this.element.append(element);
    }
  }

  /** @param {string} point */
  rove(point) {
    for (const [name, element] of this.points) element.tabIndex = name === point ? 0 : -1;
    return this.points.get(point);
  }

  focus() {
    [...this.points.values()].find(({ tabIndex }) => tabIndex === 0)?.focus({ preventScroll: true });
  }

  /**
   * Puts a piece anywhere, above the others.
   * @param {string} point where it belongs
   * @param {Spot} spot
   */
  place(point, { x, y }) {
    const stone = this.stones.get(point);
    stone?.setAttribute("transform", `translate(${x} ${y})`);
    if (stone?.nextSibling) this.stoneLayer.append(stone);
  }

  /**
   * @param {Frame} frame
   * @param {Move[]} earlier the moves of the same turn before the frame's own
   */
  show(frame, earlier = []) {
    this.shown = { ...frame };
    this.dropped = "";
    this.stones.clear();
    this.variant.points.forEach((point, index) => {
      const side = frame.stones[index];
      if (side !== ".") this.stones.set(point, stoneAt(this.geometry.spot(point), side));
    });
    this.stoneLayer.replaceChildren(...this.stones.values());
    this.element.dataset.stones = frame.stones;
    this.trail.replaceChildren();
    for (const move of [...earlier, frame.move]) this.addTrail(move);
    this.pointAlong(undefined);
    this.mark(new Map());
  }

  /** @param {Move | undefined} move */
  addTrail(move) {
    if (!move?.path) return;
    const route = this.geometry.route(move.path);
    /** @type {(spot: Spot, r: number, kind?: string) => SVGElement} */
    const disc = ({ x, y }, r, kind) => svg("circle", { cx: x, cy: y, r, class: kind });
    this.trail.append(
      svg("g", {}, svg("polyline", { points: polyline(route) }), disc(route[0], 15),
        disc(route[route.length - 1], stoneRadius + 10)),
      ...(move.waves ?? []).flat().map((point) =>
        disc(this.geometry.spot(point), stoneRadius + 7, "taken")));
  }

  /**
   * Draws an arrow, or with no move removes it.
   * @param {Move | undefined} move
   */
  pointAlong(move) {
    this.arrowLayer.replaceChildren();
    if (!move?.path) return;
    const route = this.geometry.route(move.path);
    const tip = route[route.length - 1];
    const shaft = route.filter((spot) => distance(spot, tip) > 30);
    const last = shaft[shaft.length - 1];
    const angle = Math.atan2(tip.y - last.y, tip.x - last.x);
    shaft.push({ x: tip.x - 28 * Math.cos(angle), y: tip.y - 28 * Math.sin(angle) });
    this.arrowLayer.append(svg("polyline", { points: polyline(shaft) }), svg("path", {
      d: "M2 0-32-20-32 20Z",
      transform: `translate(${tip.x} ${tip.y}) rotate(${angle * 180 / Math.PI})`,
    }));
  }

  /** @param {Map<string, PointMark>} marks */
  mark(marks) {
    this.variant.points.forEach((point, index) => {
      const [element, mark] = [this.points.get(point), marks.get(point)];
      if (!element) return;
      element.setAttribute("class", `point ${mark?.kind ?? ""}`);
      element.setAttribute("aria-label", [
        point, say.stone[this.shown?.stones[index] ?? "."], mark && say.mark[mark.kind],
        mark?.value && say.value(mark.value)].filter(Boolean).join(", "));
      const radius = mark?.kind === "target" || mark?.kind === "taking" ? 14 : stoneRadius + 4;
      element.lastElementChild?.replaceChildren(
        ...mark ? [svg("circle", { class: "sign", r: radius })] : [],
        ...mark?.value ? [valueBadge(mark.value)] : []);
    });
  }

  /**
   * Shows the move from one frame to the next. Showing anything else meanwhile ends it.
   * @param {Frame} before
   * @param {Frame} after
   * @param {Move[]} earlier as for `show`
   */
  async animate(before, after, earlier = []) {
    const [move, dropped] = [after.move, this.dropped];
    if (move?.path && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      this.show({ ...before, move: { ...move, waves: [] } }, earlier);
      const showing = this.shown;
      if (dropped === move.path[0]) this.place(dropped, this.geometry.spot(move.path.slice(-1)[0]));
      else await this.slide(move.path, move.leap ?? false);
      for (const wave of move.waves ?? []) {
        if (this.shown === showing) await Promise.all(wave.map((point) => this.take(point, after)));
      }
      if (this.shown !== showing) return;
    }
    this.show(after, earlier);
  }

  /**
   * @param {string[]} path
   * @param {boolean} leap
   */
  async slide(path, leap) {
    const stone = this.stones.get(path[0]);
    if (!stone) return;
    const route = this.geometry.route(path);
    let length = 0;
    const covered = route.map((spot, index) => length += distance(route[index - 1] ?? spot, spot));
    const duration = 150 + 0.7 * length;
    this.stoneLayer.append(stone);
    if (leap) run(stone.children[0], [1, 1.5, 1].map((size) => ({ transform: `scale(${size})` })), duration);
    await run(stone, route.map(({ x, y }, index) =>
      ({ transform: `translate(${x}px, ${y}px)`, offset: covered[index] / length })), duration);
  }

  /**
   * Turns a piece over, or lets it fade.
   * @param {string} point
   * @param {Frame} after
   */
  async take(point, after) {
    const stone = this.stones.get(point);
    const side = after.stones[this.variant.points.indexOf(point)];
    if (!stone) return;
    if (side === ".") {
      await run(stone.children[0], [{ transform: "scale(1.4)", opacity: 0 }], 300);
      return;
    }
    await run(stone.children[0], [{ transform: "scale(0, 1.15)" }], 160);
    stone.replaceChildren(stoneShape(side));
    await run(stone.children[0], [{ transform: "scale(0, 1.15)" }, { transform: "none" }], 160);
  }
}
