// Sets up a position, piece by piece.

import { Board } from "../board/board.js";
import { fenOf, readFen } from "../board/fen.js";
import { pieceCount } from "../board/game-parts.js";
import { openGame } from "../board/opening.js";
import { rulesCard } from "../board/rules-card.js";
import { variantField } from "../board/variant-field.js";
import { card, dropDown, html, refill } from "../dom.js";
import { addressOf, noteAddress } from "../navigation.js";
import { referee } from "../source/referee.js";
import { say } from "../text/language.js";

/** @type {Record<string, string>} */
const afterClick = { ".": "x", x: "o", o: "." };

class PositionEditor {
  fen = html("p", { class: "note fen" });
  turn = html("div");
  remark = html("p", { class: "note wide remark", role: "status" });
  analyseLink = html("a", { class: "button primary analyse" }, say.analyse);
  playLink = html("a", { class: "button play-on" }, say.playFromHere);

  /**
   * @param {import("../board/opening.js").Opened} opened at the variant's start
   * @param {Pick<Frame, "stones" | "side">} position
   */
  constructor({ offers, state }, { stones, side }) {
    const { variant, rules, frames: [start] } = state;
    this.solved = Boolean(start.value);
    this.variant = variant;
    this.rules = rules;
    /** @type {Frame} a game begins here, so it has the whole move limit before it */
    this.frame = { stones, side, ply: 0 };
    this.board = new Board(rules, false, this);
    const stage = html("div", { class: "stage" }, this.board.element,
      html("p", { class: "status" }, say.setUpHelp));
    this.board.fit(stage);
    const empty = { stones: ".".repeat(rules.points.length) };
    this.element = html("div", { class: "game-view editor" },
      html("div", { class: "rules-place" }, rulesCard(rules)), stage,
      html("div", { class: "side" }, card(say.setUp, {}, html("div", { class: "setup" },
        variantField(offers.variants, variant, (name) => this.switchVariant(name, offers.variants)),
        html("div", { class: "wide" }, this.turn),
        html("button", { name: "clear", onclick: () => this.change(empty) }, say.clearBoard),
        html("button", { name: "start", onclick: () => this.change({ ...start, ply: 0 }) }, say.first),
        html("div", { class: "wide" }, this.fen), this.analyseLink, this.playLink, this.remark))));
    this.change({});
  }

  /**
   * The pieces stay if the other variant has the same points.
   * @param {string} variant
   * @param {Variant[]} variants
   */
  switchVariant(variant, variants) {
    const [rules, fen] = [variants.find(({ name }) => name === variant), fenOf(this.rules, this.frame)];
    const isStart = readFen(this.rules, this.rules.start)?.stones === this.frame.stones;
    location.hash = addressOf("setup", { variant, fen: rules && !isStart && readFen(rules, fen) ? fen : "" });
  }

  /** @param {string} fen */
  async remarkOnValues(fen) {
    // Without an answer there is nothing to say, and Analyse will report the trouble.
    const state = await referee.position({ variant: this.variant, fen, moves: "" }).catch(() => undefined);
    if (!state || fen !== this.fen.textContent) return;
    refill(this.remark, !state.frames[0].value && say.noTable(pieceCount(this.frame)));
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
    refill(this.remark, !playable && say.needsPieces);
    if (playable && this.solved) this.remarkOnValues(fen);
    noteAddress(addressOf("setup", { variant, fen }));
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
  const [variant, fen, moves] = ["variant", "fen", "moves"].map((name) => parameters.get(name) ?? "");
  const opened = await openGame("setup", new URLSearchParams({ variant }), leaving);
  // The referee reads what is not as the editor wrote it, or says what is wrong with it.
  const position = (!moves && readFen(opened.state.rules, fen)) ||
    (await referee.position({ ...opened.game, fen, moves })).frames.slice(-1)[0];
  leaving.throwIfAborted();
  return new PositionEditor(opened, position).element;
}
