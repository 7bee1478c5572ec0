// A board with the means to step through a game: what the replay and the analysis share.

import { html, pause, refill, svg } from "../dom.js";
import { say } from "../text/language.js";
import { Board } from "./board.js";
import {
  Seat, endingText, moveItems, moveText, opinionText, scrollToItem, truthText, turnUpTo,
} from "./game-parts.js";

const icons = {
  first: "M5 5h2.5v14H5zM19 5v14L8 12z", previous: "M16 5v14L6 12z", next: "M8 5v14l10-7z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l11-7z",
  autoplay: "M3 5v14l9-7zM14 5h2.5v14H14zM18.5 5H21v14h-2.5z",
  flip: "M7 3l5 6H8.2v11H5.8V9H2zM17 21l-5-6h3.8V4h2.4v11H22z",
};

/** @typedef {{ frames: Frame[], result: Result, reason: string }} Walked */

/**
 * What would have been better than the move that led to a frame.
 * @param {Frame[]} frames
 * @param {number} index
 */
export function betterText(frames, index) {
  const { better } = frames[index];
  return better ? say.better(moveText(better), frames[index - 1].value?.[0] === 1) : "";
}

/**
 * The frame that an address names by its ply, or the usual one.
 * @param {Frame[]} frames
 * @param {URLSearchParams} parameters
 * @param {number} usual
 */
export function addressedIndex(frames, parameters, usual) {
  const ply = parseInt(parameters.get("ply") ?? "", 10);
  return isNaN(ply) ? usual : ply - frames[0].ply;
}

export class Walk {
  /** @type {Walked} */
  game = { frames: [], result: "none", reason: "" };
  index = -2;
  turned = false;
  /** Counts jumps, so that playing by itself ends at the next one. */
  jumps = 0;
  seats = [new Seat("x"), new Seat("o")];
  table = html("div", { class: "table" });
  status = html("p", { class: "status", role: "status", tabindex: -1 });
  links = html("p", { class: "links" });
  moveList = html("ol", { class: "moves", "data-empty": say.noMoves });
  /** @type {HTMLInputElement} */
  slider = html("input", {
    type: "range", min: 0, "aria-label": say.ply, oninput: () => this.jump(this.slider.valueAsNumber),
  });
  autoplayButton = this.control("autoplay", () => this.autoplay());
  stage = html("div", { class: "stage" }, this.table,
    html("div", { class: "controls" },
      this.control("first", () => this.jump(0)), this.control("previous", () => this.jump(this.index - 1)),
      this.autoplayButton, this.control("next", () => this.jump(this.index + 1)),
      this.control("last", () => this.jump(Infinity)), this.slider, this.control("flip", () => this.flip())),
    html("div", { class: "actions" }, this.status, this.links));

  /**
   * @param {{ rules: Variant, names: string[], hand?: import("./board.js").Hand }} look
   * @param {(index: number, shown: Promise<void>) => void} onStep `shown` ends with the animation
   * @param {AbortSignal} leaving
   */
  constructor(look, onStep, leaving) {
    this.look = look;
    this.onStep = onStep;
    this.board = this.layTable();
    addEventListener("keydown", (key) => this.onKey(key), { signal: leaving });
    leaving.addEventListener("abort", () => ++this.jumps);
  }

  get last() {
    return this.game.frames.length - 1;
  }

  /**
   * @param {keyof icons} name
   * @param {() => void} onclick
   */
  control(name, onclick) {
    return html("button", { name, onclick, "aria-label": say[name], title: say[name] },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icons[name] })));
  }

  layTable() {
    const board = new Board(this.look.rules, this.turned, this.look.hand);
    board.fit(this.stage);
    // After a click the arrow keys go on stepping; they are the board's only when reached by Tab.
    for (const type of ["pointerup", "click"]) {
      board.element.addEventListener(type, () => board.points.forEach((point) => point.blur()));
    }
    const [near, far] = this.turned ? [...this.seats].reverse() : this.seats;
    refill(this.table, far.element, board.element, near.element);
    return board;
  }

  flip() {
    this.turned = !this.turned;
    this.board = this.layTable();
    this.jump(this.index);
  }

  /**
   * @param {Walked} game
   * @param {number} index
   */
  load(game, index) {
    this.game = game;
    this.slider.max = String(this.last);
    refill(this.moveList, moveItems(game.frames, (chosen) => this.jump(chosen)));
    this.jump(index);
  }

  /** @param {number} index */
  jump(index) {
    ++this.jumps;
    this.autoplayButton.ariaPressed = "false";
    return this.show(Math.min(Math.max(index, 0), this.last));
  }

  async autoplay() {
    const pausing = this.autoplayButton.ariaPressed === "true";
    this.jump(!pausing && this.index === this.last ? 0 : this.index);
    if (pausing) return;
    const jumps = this.jumps;
    this.autoplayButton.ariaPressed = "true";
    while (jumps === this.jumps && this.index < this.last) {
      await this.show(this.index + 1);
      await pause(450);
    }
    if (jumps === this.jumps) this.autoplayButton.ariaPressed = "false";
  }

  statusText() {
    const { frames, result, reason } = this.game;
    const frame = frames[this.index];
    const ended = this.index === this.last && result !== "none";
    return [
      frame.move && say.played(say.sides[frames[this.index - 1].side], [moveText(frame.move)]),
      betterText(frames, this.index),
      ended ? endingText(result, reason) : truthText(frame) || say.toMove(frame.side),
    ].filter(Boolean).join(" ");
  }

  /** @param {number} index */
  show(index) {
    const { frames, result } = this.game;
    const [frame, onward] = [frames[index], index === this.index + 1];
    this.index = index;
    this.slider.valueAsNumber = index;
    this.moveList.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.moveList.children[index - 1]?.setAttribute("aria-current", "step");
    scrollToItem(this.moveList, this.moveList.children[Math.max(index - 1, 0)]);
    this.seats.forEach((seat, place) => {
      const lastMove = frames.slice(0, index).map(({ side }) => side).lastIndexOf(seat.side) + 1;
      seat.show(this.look.names[place] || say.sides[seat.side], frame,
        (index < this.last || result === "none") && frame.side === seat.side,
        opinionText(frames[lastMove], index - lastMove + 1));
    });
    refill(this.status, this.statusText());
    const earlier = turnUpTo(frames, index).slice(0, -1);
    const shown = onward ? this.board.animate(frames[index - 1], frame, earlier) :
      Promise.resolve(this.board.show(frame, earlier));
    this.onStep(index, shown);
    return shown;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, number | undefined>} */
    const indices = { ArrowLeft: this.index - 1, ArrowRight: this.index + 1, Home: 0, End: this.last };
    const index = indices[event.key];
    const modified = event.altKey || event.ctrlKey || event.metaKey;
    if (index === undefined || event.defaultPrevented || modified) return;
    if (event.target instanceof Element && event.target.matches("select, textarea, [type=text]")) return;
    event.preventDefault();
    this.jump(index);
  }
}
