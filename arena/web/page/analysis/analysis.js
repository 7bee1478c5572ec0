// The analysis: step through a game, try other moves, and see what the engine and the table say.

import { fenOf } from "../board/fen.js";
import { moveText, pieceCount, valueTag } from "../board/game-parts.js";
import { lossNote } from "../board/loss-note.js";
import { openGame } from "../board/opening.js";
import { Picking, bestFirst } from "../board/picking.js";
import { rulesCard } from "../board/rules-card.js";
import { Sharing, pasteForm } from "../board/sharing.js";
import { variantField } from "../board/variant-field.js";
import { Walk, addressedIndex } from "../board/walk.js";
import { card, html, refill } from "../dom.js";
import { addressOf, noteAddress, noteAddressSoon } from "../navigation.js";
import { Problem } from "../problem.js";
import { referee } from "../source/referee.js";
import { say } from "../text/language.js";
import { EnginePanel } from "./engine-panel.js";
import { panelTabs } from "./panels.js";
import { Review } from "./review.js";
import { Variations } from "./variations.js";

class Analysis {
  picking = new Picking(() => this.mark(), (move) => this.play([move]));
  /** Ends with each step, and with it whatever was asked about the position before. */
  step = new AbortController();
  /** Counts the changes of line, so that an answer that comes too late is dropped. */
  loads = 0;
  problem = new Problem();
  sharing = new Sharing();
  tried = html("div", { class: "tried" });
  values = html("div", { class: "move-values" });
  valuesNote = html("p", { class: "note" });
  valuesCard = card(say.trueValues, { class: "values-card", hidden: true }, this.values, this.valuesNote);
  verdict = html("div", { class: "verdict-place" });

  /**
   * @param {import("../board/opening.js").Opened} opened
   * @param {boolean} solved whether the variant's start has a true value
   * @param {AbortSignal} leaving
   */
  constructor({ offers, parameters, game, state }, solved, leaving) {
    this.solved = solved;
    this.leaving = leaving;
    leaving.addEventListener("abort", () => this.step.abort());
    this.game = game;
    this.rules = state.rules;
    this.names = { p1: parameters.get("p1") ?? "", p2: parameters.get("p2") ?? "" };
    const result = /** @type {Result} */ (parameters.get("result"));
    /** How a stored or pasted game ended, which need not have been by the rules. */
    this.ending = Object.hasOwn(say.outcomes, result) ?
      { result, reason: parameters.get("reason") ?? "" } : undefined;
    this.variations = new Variations(parameters);
    this.walk = new Walk({ rules: this.rules, names: Object.values(this.names), hand: this.picking },
      (index, shown) => this.arrive(index, shown), leaving);
    this.engine = new EnginePanel(offers, state.engines, {
      onChange: () => { this.review.show(); this.walk.jump(this.walk.index); },
      onBest: (move) => this.walk.board.pointAlong(move),
      onLine: (moves) => this.play(moves),
    });
    this.review = new Review(game, this.engine, (index) => this.walk.jump(index), leaving);
    this.walk.stage.append(this.problem.element);
    const variant = variantField(offers.variants, game.variant, (name) => {
      location.hash = addressOf("analysis", { variant: name });
    });
    this.element = html("div", { class: "game-view analysis" },
      html("div", { class: "rules-place" }, rulesCard(this.rules, true)), this.walk.stage,
      html("div", { class: "side" }, this.verdict, this.engine.element,
        card(say.moves, { class: "moves-card" }, this.walk.moveList, this.tried), this.valuesCard,
        this.review.element),
      card(say.position, { class: "position-card" }, variant, pasteForm(game.variant), this.sharing.element));
    this.walk.stage.after(panelTabs(this.element,
      { engine: say.engine, moves: say.moves, position: say.position, rules: say.rules.title },
      game.moves ? "moves" : "engine"));
  }

  /** The moves that are on the board's list, which a failed request leaves behind the variations. */
  get shownMoves() {
    return this.walk.game.frames.slice(1).map(({ move }) => move?.text ?? "");
  }

  /** @param {(frames: Frame[]) => number} indexIn */
  async loadLine(indexIn) {
    const load = ++this.loads;
    this.step.abort();
    this.picking.offer([]);
    this.element.dataset.turn = "busy";
    const ending = this.variations.current === 0 ? this.ending : undefined;
    const line = await referee.position(
      { ...this.game, moves: this.variations.moves.join(" "), audit: 1, result: ending?.result });
    if (load !== this.loads || this.leaving.aborted) return;
    this.review.load(line);
    this.walk.load({ ...line, ...line.result === "none" && ending }, indexIn(line.frames));
    refill(this.verdict,
      this.variations.current === 0 && lossNote(this.walk.game, (index) => this.walk.jump(index)));
    this.showTried();
    noteAddress(this.address);
  }

  /** @param {number} index */
  showLine(index) {
    this.loadLine(() => index).catch((error) => {
      this.walk.board.show(this.walk.game.frames[this.walk.index]);
      this.problem.show(error, () => this.showLine(index));
    });
  }

  /** @param {Move[]} moves from the position on the board */
  play(moves) {
    const line = [...this.shownMoves.slice(0, this.walk.index), ...moves.map(({ text }) => text)];
    this.variations.follow(line);
    this.showLine(line.length);
  }

  get address() {
    const { ply } = this.walk.game.frames[this.walk.index];
    return addressOf("analysis",
      { ...this.game, ...this.variations.parameters, ply, ...this.names, ...this.ending });
  }

  /**
   * @param {number} index
   * @param {Promise<void>} shown
   */
  async arrive(index, shown) {
    if (this.leaving.aborted) return;
    this.step.abort();
    const { signal } = this.step = new AbortController();
    const { frames } = this.walk.game;
    const game = { ...this.game, moves: this.shownMoves.slice(0, index).join(" ") };
    this.element.dataset.turn = "busy";
    this.picking.offer([]);
    this.problem.clear();
    this.engine.clear();
    this.review.moveCursor(index);
    noteAddressSoon(this.address);
    this.sharing.show(this.rules, frames, index, this.address);
    /** @type {(kind: string, text: string, href: string) => HTMLElement} */
    const link = (kind, text, href) => html("a", { class: kind, "data-key": kind, href }, text);
    const links = [
      link("play-on", say.playFromHere, addressOf("play", { ...game, sides: frames[index].side })),
      link("set-up", say.setUp,
        addressOf("setup", { variant: game.variant, fen: fenOf(this.rules, frames[index]) })),
    ];
    refill(this.walk.links, links);
    refill(this.values);
    try {
      const [state] = await Promise.all([referee.position(game), shown]);
      signal.throwIfAborted();
      const [first] = state.choices;
      refill(this.walk.links, first && !first.path && html("button", {
        name: "pass", class: "primary", onclick: () => {
          this.walk.status.focus({ preventScroll: true });
          this.play([first]);
        },
      }, say.pass), links);
      this.picking.offer(state.choices);
      this.mark();
      this.showValues(state.choices, frames[index]);
      this.element.dataset.turn = first ? "person" : "over";
      await this.engine.think(game, state, signal);
    } catch (error) {
      if (!signal.aborted) this.problem.show(error, () => this.walk.jump(index));
    }
  }

  mark() {
    const { clicks } = this.picking;
    this.walk.board.mark(this.picking.marks(clicks.length > 0));
    refill(this.walk.status, clicks.length === 2 ? say.chooseSpared : this.walk.statusText());
  }

  /**
   * @param {Move[]} choices
   * @param {Frame} frame
   */
  showValues(choices, frame) {
    const valued = bestFirst(choices).flatMap((move) => move.value ? [html("button", {
      class: "link", "data-key": move.text, onclick: () => this.play([move]),
    }, valueTag(move.value), moveText(move))] : []);
    this.valuesCard.hidden = valued.length === 0 && (!this.solved || choices.length === 0);
    this.values.hidden = valued.length === 0;
    refill(this.values, valued);
    refill(this.valuesNote, valued.length > 0 ? say.valueKey : say.noTable(pieceCount(frame)));
  }

  showTried() {
    const { variations, walk } = this;
    const { ply } = walk.game.frames[0];
    /** @param {number} line */
    const item = (line) => {
      const parting = variations.parting(line || variations.current);
      const own = variations.lines[line].slice(parting).join(" ");
      return html("li", { "aria-current": line === variations.current && "true" },
        html("button", { class: "move", "data-key": `tried-${line}`, onclick: () => {
          variations.current = line;
          this.showLine(line > 0 ? parting + 1 : parting);
        } }, html("small", {}, line > 0 && ply + parting),
        html("span", {}, line > 0 ? own : variations.lines[0].length > 0 ? say.mainLine : say.first)),
        line > 0 && html("button", {
          class: "link", name: "forget", "aria-label": say.forgetLine, onclick: () => {
            const index = line === variations.current ? Math.min(walk.index, parting) : walk.index;
            variations.remove(line);
            this.showLine(index);
          },
        }, "✕"));
    };
    refill(this.tried, variations.lines.length > 1 &&
      html("ol", {}, variations.lines.map((_, line) => item(line))));
    [...walk.moveList.children].forEach((move, index) =>
      move.classList.toggle("trial", index >= variations.parting(variations.current)));
  }
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function analysisView(parameters, leaving) {
  const opened = await openGame("analysis", parameters, leaving);
  const { frames: [start] } = opened.game.fen ?
    await referee.position({ ...opened.game, fen: "", moves: "" }) : opened.state;
  leaving.throwIfAborted();
  const view = new Analysis(opened, Boolean(start.value), leaving);
  await view.loadLine((frames) => addressedIndex(frames, opened.parameters, Infinity));
  return view.element;
}
