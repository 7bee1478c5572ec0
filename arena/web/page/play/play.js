// The play view: a person against an engine, or against another person.

import { Board } from "../board/board.js";
import {
  Seat, endingText, moveItems, moveText, movesIn, opinionText, scrollToItem, truthText, turnUpTo,
} from "../board/game-parts.js";
import { openGame } from "../board/opening.js";
import { Picking } from "../board/picking.js";
import { rulesCard } from "../board/rules-card.js";
import { card, html, refill } from "../dom.js";
import { addressOf, noteAddress } from "../navigation.js";
import { Problem } from "../problem.js";
import { referee } from "../source/referee.js";
import { recall, remember, say } from "../text/language.js";
import { advise } from "./advice.js";
import { PlaySetup } from "./play-setup.js";

const pass = "0000";

class PlayView {
  /** @type {Board | undefined} */
  board;
  laid = "";
  picking = new Picking(() => this.show(), (move) => this.playMove(move));
  /** Ends with each change of the game, so that an answer that comes too late is dropped. */
  turn = new AbortController();
  /** @type {{ said: Opinion, before: number } | undefined} the engine's last, after so many moves */
  opinion;
  /** Whether this game took another's place, and nobody has moved in it yet. */
  untouched = false;

  seats = { x: new Seat("x"), o: new Seat("o") };
  table = html("div", { class: "table" });
  stage = html("div", { class: "stage" });
  rules = html("div", { class: "rules-place" });
  status = html("p", { class: "status", role: "status" });
  problem = new Problem();
  moveList = html("ol", { class: "moves", "data-empty": say.noMoves });
  truth = html("p", { class: "note" });
  showValues = html("input", {
    type: "checkbox", name: "values", checked: recall("sessionStorage", "values") === true,
    onchange: () => { remember("sessionStorage", "values", this.showValues.checked); this.show(); },
  });
  values = html("div", { class: "values" }, html("label", {}, this.showValues, say.showValues), this.truth);
  undoButton = html("button", { name: "undo", onclick: () => this.undo() }, say.undo);
  hintButton = html("button", { name: "hint", onclick: () => this.hint() }, say.hint);
  passButton = html("button", {
    name: "pass", class: "primary", onclick: () => {
      this.board?.focus();
      this.playMove(this.picking.choices[0]);
    },
  }, say.pass);
  analyseLink = html("a", { class: "analyse" }, say.analyseGame);
  backButton = html("button", { name: "back", class: "link", onclick: () => history.back() }, say.formerGame);

  /**
   * @param {import("../board/opening.js").Opened} opened
   * @param {AbortSignal} leaving
   */
  constructor(opened, leaving) {
    this.leaving = leaving;
    leaving.addEventListener("abort", () => this.turn.abort());
    this.setup = new PlaySetup(opened, (what) => {
      const rematch = what === "sides" && this.state.result !== "none";
      if (what === "variant" || rematch) this.newGame();
      else this.advance(false);
    });
    /** As the referee last told it. The game may be a move further, if that request has failed. */
    this.state = opened.state;
    this.fen = opened.game.fen;
    this.moves = movesIn(opened.game.moves);
    refill(this.stage, this.table, html("div", { class: "actions" }, this.status,
      html("div", { class: "buttons" }, this.passButton, this.hintButton, this.undoButton,
        html("button", { name: "new", onclick: () => this.newGame() }, say.newGame))), this.problem.element);
    this.element = html("div", { class: "game-view play" }, this.rules, this.stage,
      html("div", { class: "side" }, card(say.game, {}, this.setup.element, this.values),
        card(say.moves, {}, this.moveList,
          html("p", { class: "links" }, this.analyseLink, this.backButton))));
    this.accept(this.state);
    this.board?.show(this.state.frames[this.moves.length]);
  }

  /** @returns {GameRequest} */
  get request() {
    return { variant: this.setup.variant, fen: this.fen, moves: this.moves.join(" ") };
  }

  get address() {
    return addressOf("play", { ...this.request, ...this.setup.parameters });
  }

  layTable() {
    const { variant, rules } = this.state;
    const turned = this.setup.humans === "o";
    if (this.laid === `${variant} ${turned}`) return;
    this.laid = `${variant} ${turned}`;
    const { x, o } = this.seats;
    this.board = new Board(rules, turned, this.picking);
    this.board.fit(this.stage);
    refill(this.table, (turned ? x : o).element, this.board.element, (turned ? o : x).element);
    refill(this.rules, rulesCard(rules));
  }

  /** One Back returns to the game that was played, however many variants were passed on the way. */
  newGame() {
    const worthKeeping = !this.untouched && (this.moves.length > 0 || this.fen !== "");
    [this.fen, this.moves, this.opinion] = ["", [], undefined];
    if (worthKeeping && this.address !== location.hash) {
      noteAddress(this.address, "pushState");
      this.untouched = true;
    }
    this.advance(false);
  }

  /** How many moves there were when a person last had a choice, or -1. */
  get undoLength() {
    return this.moves.map((move, index) => move !== pass &&
      this.setup.humans.includes(this.state.frames[index]?.side ?? "?")).lastIndexOf(true);
  }

  undo() {
    if (this.undoLength < 0) return;
    [this.moves, this.opinion] = [this.moves.slice(0, this.undoLength), undefined];
    this.advance(false);
  }

  /** @param {Move} move */
  playMove(move) {
    this.moves.push(move.text);
    this.untouched = false;
    this.advance(true);
  }

  /**
   * Shows the game as it now stands, and lets the engine move for as long as it is its turn.
   * @param {boolean} animated
   */
  async advance(animated) {
    if (this.leaving.aborted) return;
    this.turn.abort();
    this.turn = new AbortController();
    const { signal } = this.turn;
    this.picking.offer([]);
    this.element.dataset.turn = "busy";
    this.problem.clear();
    try {
      for (let moved = animated; ; moved = true) {
        noteAddress(this.address);
        const state = await referee.position(this.request);
        signal.throwIfAborted();
        const [last, before] = [...state.frames].reverse();
        const earlier = turnUpTo(state.frames, this.moves.length).slice(0, -1);
        this.accept(state);
        if (moved) await this.board?.animate(before, last, earlier);
        else this.board?.show(last, earlier);
        signal.throwIfAborted();
        if (state.result !== "none" || this.setup.humans.includes(last.side)) break;
        const answer = await referee.engineMove({ ...this.request, ...this.setup.opponent }, signal);
        signal.throwIfAborted();
        this.opinion = { said: answer, before: this.moves.length };
        this.moves.push(answer.move);
      }
      this.picking.offer(this.state.choices);
      this.element.dataset.turn = this.state.result === "none" ? "person" : "over";
      this.show();
    } catch (error) {
      if (signal.aborted) return;
      this.board?.show(this.state.frames[this.state.frames.length - 1]);
      this.show();
      refill(this.status);
      this.problem.show(error, () => this.advance(false));
    }
  }

  /** @param {GameState} state */
  accept(state) {
    this.state = state;
    this.setup.follow(state);
    this.layTable();
    refill(this.moveList, moveItems(state.frames));
    scrollToItem(this.moveList, this.moveList.lastElementChild);
    this.show();
  }

  async hint() {
    const { signal } = this.turn;
    if (this.picking.choices.length === 0 || this.hintButton.ariaBusy) return;
    this.hintButton.ariaBusy = "true";
    this.problem.clear();
    try {
      const move = await advise(this.request, this.state, this.setup.engine && this.setup.adviser, signal);
      if (signal.aborted || !move) return;
      this.board?.pointAlong(move);
      refill(this.status, say.hinted(moveText(move)));
    } catch (error) {
      if (!signal.aborted) this.problem.show(error, () => this.hint());
    } finally {
      this.hintButton.ariaBusy = null;
    }
  }

  /** @param {Side} side */
  nameOf(side) {
    if (this.setup.humans === "xo") return say.sides[side];
    return this.setup.humans === side ? say.you : this.setup.engine?.name ?? "";
  }

  statusText() {
    const { frames, choices, result, reason } = this.state;
    const [last, before] = [...frames].reverse();
    const { humans } = this.setup;
    if (result !== "none") {
      const won = (result === "p1win") === (humans === "x");
      const yours = result === "draw" || humans === "xo" ? "" : won ? say.youWin : say.youLose;
      return `${endingText(result, reason)} ${yours}`.trim();
    }
    if (!humans.includes(last.side)) return say.thinking(this.nameOf(last.side));
    if (this.picking.clicks.length === 2) return say.chooseSpared;
    if (before?.side === last.side) return say.moveAgain;
    const turn = turnUpTo(frames, frames.length - 1).map(moveText);
    const reply = last.move ? `${say.played(this.nameOf(before.side), turn)} ` : "";
    return reply + (!choices[0].path ? say.mustPass : humans === "xo" ? say.toMove(last.side) : say.yourMove);
  }

  show() {
    const { frames, result } = this.state;
    const { choices } = this.picking;
    const last = frames[frames.length - 1];
    const playing = result === "none";
    const remark = this.opinion ?
      opinionText(this.opinion.said, frames.length - 1 - this.opinion.before) : "";
    for (const seat of Object.values(this.seats)) {
      seat.show(this.nameOf(seat.side), last, playing && last.side === seat.side,
        this.setup.humans.includes(seat.side) ? "" : remark);
    }
    const status = this.statusText();
    if (this.status.textContent !== status) refill(this.status, status);
    this.values.hidden = !last.value;
    refill(this.truth, this.showValues.checked && playing && `${truthText(last)} ${say.valueKey}`);
    // Not the disabled attribute, which would take the keyboard's focus away.
    this.undoButton.ariaDisabled = String(this.undoLength < 0);
    this.hintButton.ariaDisabled = String(choices.length === 0);
    this.hintButton.hidden = !this.setup.engine && !last.value;
    this.passButton.hidden = choices[0]?.text !== pass;
    this.backButton.hidden = !this.untouched;
    this.analyseLink.href = addressOf("analysis", { ...this.request });
    this.board?.mark(this.picking.marks(this.showValues.checked));
  }
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function playView(parameters, leaving) {
  const view = new PlayView(await openGame("play", parameters, leaving), leaving);
  view.advance(false);
  return view.element;
}
