// The play view: a person against an engine, or against another person.

import { Board } from "./board.js";
import { card, html, refill } from "./dom.js";
import {
  Seat, endingText, moveItems, moveText, opinionText, rulesCard, scrollToItem, truthText,
} from "./game-parts.js";
import { recall, remember, say } from "./language.js";
import { addressOf, messageOf, noteAddress, problemLine } from "./navigation.js";
import { Picking, bestOf } from "./picking.js";
import { PlaySetup } from "./play-setup.js";
import { ServerError, referee } from "./sources.js";

/** @param {string} moves */
function movesIn(moves) {
  return moves.split(" ").filter(Boolean);
}

class PlayView {
  /** @type {GameState | undefined} */
  state;
  /** @type {Board | undefined} */
  board;
  /** @type {Picking | undefined} set while a person may move */
  picking;
  /** Counts the changes of the game, so that an answer that comes too late is dropped. */
  turn = 0;
  opinion = "";
  fen = "";
  /** @type {string[]} */
  moves = [];

  seats = { x: new Seat("x"), o: new Seat("o") };
  table = html("div", { class: "table" });
  stage = html("div", { class: "stage" });
  rules = html("div", { class: "rules-place" });
  status = html("p", { class: "status", role: "status" });
  problem = problemLine();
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
    name: "pass", class: "primary", onclick: () => this.playMove(this.picking?.choices[0]),
  }, say.pass);

  /**
   * @param {Offers} offers
   * @param {URLSearchParams} parameters
   * @param {AbortSignal} leaving
   */
  constructor(offers, parameters, leaving) {
    leaving.addEventListener("abort", () => ++this.turn);
    this.setup = new PlaySetup(offers, parameters, (what) => this.reconsider(what));
    const saved = recall("sessionStorage", "game");
    if (parameters.has("fen") || parameters.has("moves")) {
      this.fen = parameters.get("fen") ?? "";
      this.moves = movesIn(parameters.get("moves") ?? "");
    } else if (saved?.variant === this.setup.variant.name) {
      [this.fen, this.moves] = [saved.fen, movesIn(saved.moves)];
    }
    const wished = this.setup.wishes.variant;
    if (wished !== this.setup.variant.name) throw new Error(say.noVariant(wished ?? ""));
    refill(this.stage, this.table, html("div", { class: "actions" }, this.status,
      html("div", { class: "buttons" }, this.passButton, this.hintButton, this.undoButton,
        html("button", { name: "new", onclick: () => this.newGame() }, say.newGame))), this.problem);
    this.element = html("div", { class: "game-view play" }, this.stage,
      html("div", { class: "side" },
        card(say.game, {}, this.setup.element, this.values), card(say.moves, {}, this.moveList)),
      this.rules);
    this.layTable();
  }

  /** @returns {GameRequest} */
  get request() {
    return { variant: this.setup.variant.name, fen: this.fen, moves: this.moves.join(" ") };
  }

  layTable() {
    const turned = this.setup.humans === "o";
    const { x, o } = this.seats;
    this.board = new Board(this.setup.variant, turned, (point) => this.pick(point));
    this.board.fit(this.stage);
    refill(this.table, (turned ? x : o).element, this.board.element, (turned ? o : x).element);
    refill(this.rules, rulesCard(this.setup.variant));
    this.setup.show();
    noteAddress(addressOf("play", { variant: this.setup.variant.name }));
  }

  /** @param {string} what the choice that has changed */
  reconsider(what) {
    if (what === "variant" || what === "sides") this.layTable();
    this.opinion = "";
    if (what === "variant") this.newGame();
    else this.advance(false);
  }

  newGame() {
    [this.fen, this.moves, this.opinion, this.state] = ["", [], "", undefined];
    this.advance(false);
  }

  /** The last ply before now at which a person had a choice, or -1. */
  get undoPly() {
    const frames = this.state?.frames ?? [];
    return frames.slice(0, -1).map(({ side }, ply) =>
      this.setup.humans.includes(side) && Boolean(frames[ply + 1].move?.path)).lastIndexOf(true);
  }

  undo() {
    if (this.undoPly < 0) return;
    [this.moves, this.opinion] = [this.moves.slice(0, this.undoPly), ""];
    this.advance(false);
  }

  /** @param {string | null} point */
  pick(point) {
    this.playMove(this.picking?.pick(point));
    if (this.picking) this.show();
  }

  /** @param {Move | undefined} move */
  playMove(move) {
    if (!move) return;
    this.moves.push(move.text);
    this.advance(true);
  }

  /**
   * Shows the game as it now stands, and lets the engine move for as long as it is its turn.
   * @param {boolean} animated
   */
  async advance(animated) {
    const turn = ++this.turn;
    const current = () => turn === this.turn;
    this.picking = undefined;
    this.element.dataset.turn = "busy";
    refill(this.problem);
    try {
      for (let moved = animated; ; moved = true) {
        const state = await referee.position(this.request);
        if (!current()) return;
        const [last, before] = [...state.frames].reverse();
        this.accept(state);
        if (moved) await this.board?.animate(before, last);
        else this.board?.show(last);
        if (!current()) return;
        if (state.result !== "none" || this.setup.humans.includes(last.side)) break;
        const answer = await referee.engineMove({ ...this.request, ...this.setup.opponent }, current);
        if (!current()) return;
        this.moves.push(answer.move);
        this.opinion = opinionText(answer);
      }
      const over = this.state?.result !== "none";
      if (!over) this.picking = new Picking(this.state?.choices ?? []);
      this.element.dataset.turn = over ? "over" : "person";
      this.show();
    } catch (error) {
      if (current()) this.fail(error, () => this.advance(false));
    }
  }

  /** @param {GameState} state */
  accept(state) {
    this.state = state;
    remember("sessionStorage", "game", this.request);
    const solved = state.frames.some(({ value }) => value);
    if (solved !== this.setup.solved) {
      this.setup.solved = solved;
      this.setup.show();
    }
    refill(this.moveList, moveItems(state.frames));
    scrollToItem(this.moveList, this.moveList.lastElementChild);
    this.show();
  }

  /**
   * @param {unknown} error
   * @param {() => void} retry
   */
  fail(error, retry) {
    const hopeless = error instanceof ServerError && error.status === 400;
    if (!this.picking) refill(this.status);
    refill(this.problem, messageOf(error), " ", !hopeless && html("button", { onclick: retry }, say.retry));
  }

  async hint() {
    const { picking, turn } = this;
    if (!picking || this.hintButton.ariaBusy) return;
    const current = () => turn === this.turn;
    this.hintButton.ariaBusy = "true";
    try {
      let move = bestOf(picking.choices);
      if (!move?.value) {
        const answer = await referee.engineMove({ ...this.request, ...this.setup.adviser }, current);
        move = picking.choices.find(({ text }) => text === answer.move);
      }
      if (!current() || !move) return;
      this.board?.pointAlong(move);
      refill(this.status, say.hinted(moveText(move)));
    } catch (error) {
      if (current()) this.fail(error, () => { refill(this.problem); this.hint(); });
    } finally {
      this.hintButton.ariaBusy = null;
    }
  }

  /** @param {Side} side */
  nameOf(side) {
    if (this.setup.humans === "xo") return say.sides[side];
    return this.setup.humans === side ? say.you : this.setup.engine?.name ?? "";
  }

  /** @param {GameState} state */
  statusText({ frames, choices, result, reason }) {
    const [last, before] = [...frames].reverse();
    if (result !== "none") return endingText(result, reason);
    if (!this.setup.humans.includes(last.side)) return say.thinking(this.nameOf(last.side));
    if (this.picking?.clicks.length === 2) return say.chooseSpared;
    if (!choices[0].path) return say.mustPass;
    if (before?.side === last.side) return say.moveAgain;
    const reply = last.move ? `${say.played(this.nameOf(before.side), moveText(last.move))} ` : "";
    return reply + (this.setup.humans === "xo" ? say.toMove(last.side) : say.yourMove);
  }

  show() {
    if (!this.state) return;
    const { frames, choices, result } = this.state;
    const last = frames[frames.length - 1];
    const playing = result === "none";
    for (const seat of Object.values(this.seats)) {
      seat.show(this.nameOf(seat.side), last, playing && last.side === seat.side,
        this.setup.humans.includes(seat.side) ? "" : this.opinion);
    }
    const status = this.statusText(this.state);
    if (this.status.textContent !== status) refill(this.status, status);
    this.values.hidden = !last.value;
    refill(this.truth, this.showValues.checked && playing && `${truthText(last)} ${say.valueKey}`);
    // Not the disabled attribute, which would take the keyboard's focus away.
    this.undoButton.ariaDisabled = String(this.undoPly < 0);
    this.hintButton.ariaDisabled = String(!this.picking);
    this.hintButton.hidden = !this.setup.engine && !last.value;
    this.passButton.hidden = !this.picking || Boolean(choices[0].path);
    if (this.picking) this.board?.mark(this.picking.marks(this.showValues.checked));
  }
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function playView(parameters, leaving) {
  const offers = await referee.offers();
  leaving.throwIfAborted();
  const view = new PlayView(offers, parameters, leaving);
  view.advance(false);
  return view.element;
}
