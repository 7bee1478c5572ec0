// Sets up a position, piece by piece.

import { Board } from "./board.js";
import { card, dropDown, html, refill } from "./dom.js";
import { fenOf } from "./fen.js";
import { variantField } from "./game-parts.js";
import { say } from "./language.js";
import { addressOf, noteAddressSoon } from "./navigation.js";
import { openGame } from "./opening.js";
import { rulesCard } from "./rules-card.js";
import { referee } from "./sources.js";

/** @type {Record<string, string>} */
const afterClick = { ".": "x", x: "o", o: "." };

class PositionEditor {
  fen = html("p", { class: "note fen" });
  turn = html("div");
  analyseLink = html("a", { class: "button primary analyse" }, say.analyse);
  playLink = html("a", { class: "button play-on" }, say.playFromHere);

  /**
   * @param {import("./opening.js").Opened} opened
   * @param {Frame} start the variant's own
   */
  constructor({ offers, state }, start) {
    const { variant, rules, frames } = state;
    this.variant = variant;
    this.rules = rules;
    /** @type {Frame} */
    this.frame = { ...frames[frames.length - 1], move: undefined };
    this.board = new Board(rules, false, this);
    const stage = html("div", { class: "stage" }, this.board.element,
      html("p", { class: "status" }, say.setUpHelp));
    this.board.fit(stage);
    const empty = { ...start, stones: ".".repeat(rules.points.length) };
    this.element = html("div", { class: "game-view editor" },
      html("div", { class: "rules-place" }, rulesCard(rules)), stage,
      html("div", { class: "side" }, card(say.setUp, {}, html("div", { class: "setup" },
        variantField(offers, variant, (name) => { location.hash = addressOf("setup", { variant: name }); }),
        html("div", { class: "wide" }, this.turn),
        html("button", { name: "clear", onclick: () => this.change(empty) }, say.clearBoard),
        html("button", { name: "start", onclick: () => this.change(start) }, say.first),
        html("div", { class: "wide" }, this.fen), this.analyseLink, this.playLink))));
    this.change({});
  }

  /** @param {Partial<Frame>} change */
  change(change) {
    const { variant } = this;
    const { side, stones } = Object.assign(this.frame, change);
    const fen = fenOf(this.rules, this.frame);
    this.board.show(this.frame);
    refill(this.fen, fen);
    refill(this.turn, dropDown("side", say.sideToMove, Object.entries(say.sides), side,
      (value) => this.change({ side: value === "o" ? "o" : "x" })));
    const playable = stones.includes("x") && stones.includes("o");
    this.analyseLink.href = addressOf("analysis", { variant, fen });
    this.playLink.href = addressOf("play", { variant, fen, sides: side });
    for (const link of [this.analyseLink, this.playLink]) {
      link.ariaDisabled = String(!playable);
      if (!playable) link.removeAttribute("href");
    }
    if (playable) noteAddressSoon(addressOf("setup", { variant, fen }));
  }

  /** @param {string} point */
  stoneOn(point) {
    return this.frame.stones[this.rules.points.indexOf(point)];
  }

  /** @param {Record<string, string>} stones by point */
  put(stones) {
    this.change({ stones: this.rules.points.map((point) => stones[point] ?? this.stoneOn(point)).join("") });
  }

  /** @param {string | null} point */
  pick(point) {
    if (point) this.put({ [point]: afterClick[this.stoneOn(point)] });
  }

  /** @param {string} point */
  canLift(point) {
    return this.stoneOn(point) !== ".";
  }

  /** Any piece may go anywhere, so there is nothing to mark. */
  lift() {}

  /**
   * @param {string} from
   * @param {string} to
   */
  drop(from, to) {
    this.put({ [from]: ".", [to]: this.stoneOn(from) });
    return true;
  }
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function setupView(parameters, leaving) {
  const opened = await openGame("setup", parameters, leaving);
  const { frames } = await referee.position({ ...opened.game, fen: "", moves: "" });
  leaving.throwIfAborted();
  return new PositionEditor(opened, frames[0]).element;
}
