// A stored game, move by move.

import { Board } from "./board.js";
import { card, html, pause, refill, svg } from "./dom.js";
import {
  Seat, endingText, moveItems, moveText, opinionText, rulesCard, scoreTexts, scrollToItem, trueWinner,
  truthText, variantTitle,
} from "./game-parts.js";
import { say } from "./language.js";
import { addressOf } from "./navigation.js";
import { scoreGraph } from "./score-graph.js";

const icons = {
  first: "M5 5h2.5v14H5zM19 5v14L8 12z", previous: "M16 5v14L6 12z", next: "M8 5v14l10-7z",
  last: "M16.5 5H19v14h-2.5zM5 5v14l11-7z",
  autoplay: "M3 5v14l9-7zM14 5h2.5v14H14zM18.5 5H21v14h-2.5z",
};

class Replay {
  ply = 0;
  /** Counts jumps, so that playing by itself ends at the next one. */
  jumps = 0;
  seats = [new Seat("x"), new Seat("o")];
  status = html("p", { class: "status", role: "status" });
  playOn = html("a", { class: "play-on" }, say.playFromHere);

  /**
   * @param {StoredGame} game
   * @param {Variant} variant
   * @param {boolean} playable
   */
  constructor(game, variant, playable) {
    this.game = game;
    this.variant = variant;
    this.last = game.frames.length - 1;
    this.board = new Board(variant, false);
    this.graph = scoreGraph(game, (ply) => this.jump(ply));
    this.moveList = html("ol", { class: "moves", "data-empty": say.noMoves },
      moveItems(game.frames, (ply) => this.jump(ply)));
    /** @type {HTMLInputElement} */
    this.slider = html("input", {
      type: "range", min: 0, max: this.last, "aria-label": say.ply,
      oninput: () => this.jump(this.slider.valueAsNumber),
    });
    this.autoplayButton = this.control("autoplay", () => this.autoplay());
    const stage = html("div", { class: "stage" },
      html("div", { class: "table" }, this.seats[1].element, this.board.element, this.seats[0].element),
      html("div", { class: "controls" },
        this.control("first", () => this.jump(0)), this.control("previous", () => this.jump(this.ply - 1)),
        this.autoplayButton, this.control("next", () => this.jump(this.ply + 1)),
        this.control("last", () => this.jump(this.last)), this.slider),
      html("div", { class: "actions" }, this.status, playable && this.playOn));
    this.board.fit(stage);
    this.element = html("div", { class: "game-view replay" }, stage,
      html("div", { class: "side" },
        this.lossNote(), this.graph?.element, card(say.moves, {}, this.moveList)),
      html("div", { class: "rules-place" }, rulesCard(variant)));
  }

  /**
   * @param {keyof icons} name
   * @param {() => void} onclick
   */
  control(name, onclick) {
    return html("button", { name, onclick, "aria-label": say[name], title: say[name] },
      svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: icons[name] })));
  }

  /** @param {number} ply of a move that was an error */
  betterText(ply) {
    const { better } = this.game.frames[ply];
    return better ? say.better(moveText(better), this.game.frames[ply - 1].value?.[0] === 1) : "";
  }

  lossNote() {
    const { frames, result } = this.game;
    const ply = frames.findIndex(({ decisive }) => decisive);
    const move = frames[ply]?.move;
    const [winner, loser] = result === "p1win" ? ["x", "o"] : ["o", "x"];
    if (move) {
      return html("p", { class: "card loss-note" },
        html("b", {}, say.losingMove(loser, ply, moveText(move))), " ", this.betterText(ply), " ",
        html("button", { name: "losing-move", onclick: () => this.jump(ply) }, say.showMe));
    }
    return result !== "draw" && frames.every((frame) => trueWinner(frame) === winner) &&
      html("p", { class: "card loss-note" }, say.lostFromStart(loser));
  }

  /** @param {number} ply */
  jump(ply) {
    ++this.jumps;
    this.autoplayButton.ariaPressed = "false";
    return this.show(Math.min(Math.max(ply, 0), this.last));
  }

  async autoplay() {
    const pausing = this.autoplayButton.ariaPressed === "true";
    this.jump(!pausing && this.ply === this.last ? 0 : this.ply);
    if (pausing) return;
    const jumps = this.jumps;
    this.autoplayButton.ariaPressed = "true";
    while (jumps === this.jumps && this.ply < this.last) {
      await this.show(this.ply + 1);
      await pause(450);
    }
    if (jumps === this.jumps) this.autoplayButton.ariaPressed = "false";
  }

  /** @param {number} ply */
  async show(ply) {
    const { frames, result, reason, opening, p1, p2 } = this.game;
    const [frame, onward] = [frames[ply], ply === this.ply + 1];
    this.ply = ply;
    this.slider.valueAsNumber = ply;
    this.graph?.moveCursor(ply);
    this.moveList.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.moveList.children[ply - 1]?.setAttribute("aria-current", "step");
    scrollToItem(this.moveList, this.moveList.children[Math.max(ply - 1, 0)]);
    for (const seat of this.seats) {
      const lastMove = frames.slice(0, ply).map(({ side }) => side).lastIndexOf(seat.side) + 1;
      seat.show(seat.side === "x" ? p1 : p2, frame, ply < this.last && frame.side === seat.side,
        opinionText(frames[lastMove]));
    }
    refill(this.status, [
      frame.move && say.played(say.sides[frames[ply - 1].side], moveText(frame.move)),
      this.betterText(ply), ply === this.last ? endingText(result, reason) : truthText(frame),
    ].filter(Boolean).join(" ") || say.toMove(frame.side));
    const moves = frames.slice(1, ply + 1).map(({ move }) => move?.text).join(" ");
    this.playOn.href = addressOf("play",
      { variant: this.variant.name, sides: frame.side, fen: opening || this.variant.start, moves });
    if (onward) await this.board.animate(frames[ply - 1], frame);
    else this.board.show(frame);
    if (this.ply === ply) this.board.pointAlong(frame.better);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    /** @type {Record<string, number | undefined>} */
    const plies = { ArrowLeft: this.ply - 1, ArrowRight: this.ply + 1, Home: 0, End: this.last };
    const ply = plies[event.key];
    if (ply === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.jump(ply);
  }
}

/**
 * @param {ResultSource} source
 * @param {string} event
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function replayView(source, event, parameters, leaving) {
  const game = await source.game(event, Number(parameters.get("game")));
  const heading = html("div", { class: "game-heading" },
    html("h1", {},
      html("a", { href: addressOf("results", { event }) }, event), " / ", say.gameNumber(game.number)),
    html("p", { class: "note" }, [
      `${game.p1} – ${game.p2}`,
      game.rules?.title ? `${variantTitle(game.rules)} ${game.variant}` : game.variant,
      game.rules ? endingText(game.result, game.reason) : scoreTexts[game.result],
      game.detail].filter(Boolean).join(" · ")),
    html("p", { class: "problem" }, game.problem));
  if (!game.rules) {
    return html("div", { class: "results" }, heading,
      card(say.moves, {}, html("p", { class: "note" }, say.unknownRules), html("p", {}, game.moves)));
  }
  const replay = new Replay(game, game.rules, source.live);
  addEventListener("keydown", (key) => replay.onKey(key), { signal: leaving });
  leaving.addEventListener("abort", () => ++replay.jumps);
  replay.jump(0);
  replay.element.prepend(heading);
  return replay.element;
}
