// Has an engine score every position of a game, to show where it turned.

import { moveText } from "../board/game-parts.js";
import { blacksScore, scoreGraph } from "../board/score-graph.js";
import { signed } from "../chart.js";
import { card, html, refill } from "../dom.js";
import { handsOff } from "../freshness.js";
import { Problem } from "../problem.js";
import { referee } from "../source/referee.js";
import { say } from "../text/language.js";

const moveTime = 150;
const mostTurns = 3;
const leastSwing = 0.2;
/** @type {Record<string, number | undefined>} Black's, by the result */
const finalScores = { p1win: Infinity, draw: 0, p2win: -Infinity };
/** @type {Map<string, number | undefined>} Black's, by engine and game. They outlast the view. */
const knownScores = new Map();

/**
 * From -1 to 1, since a piece more or less matters little in a game that is long decided.
 * @param {number} pieces
 */
function outlook(pieces) {
  return Math.tanh(pieces / 2);
}

/** @param {number} pieces */
function piecesText(pieces) {
  return isFinite(pieces) ? signed(pieces, 2) : say.forcedEnd(pieces > 0);
}

export class Review {
  /** @type {Frame[]} */
  frames = [];
  index = 0;
  /** @type {AbortController | undefined} */
  running;
  /** @type {ReturnType<scoreGraph>} */
  graph;
  problem = new Problem();
  findings = html("div");
  button = html("button", { name: "review", onclick: () => this.toggle() }, say.review);
  element = card(say.scores, { class: "review" }, this.findings, this.button, this.problem.element);

  /**
   * @param {GameRequest} opening
   * @param {import("./engine-panel.js").EnginePanel} panel whose engine is asked
   * @param {(index: number) => void} onChoose
   * @param {AbortSignal} leaving
   */
  constructor(opening, panel, onChoose, leaving) {
    this.opening = opening;
    this.panel = panel;
    this.onChoose = onChoose;
    leaving.addEventListener("abort", () => this.running?.abort());
  }

  /** The positions that are to be scored: all but one in which the game is over. */
  get positions() {
    const { variant, fen } = this.opening;
    let moves = "";
    return this.frames.slice(0, this.lastScore === undefined ? undefined : -1).map(({ move, side, ply }) => {
      moves = move ? `${moves} ${move.text}`.trim() : "";
      return { moves, side, ply, key: [this.panel.analyst?.engine, variant, fen, moves].join("|") };
    });
  }

  /** @param {GameState} line */
  load({ frames, result }) {
    this.frames = frames;
    this.lastScore = finalScores[result];
    this.show();
  }

  /** @param {number} index */
  moveCursor(index) {
    this.index = index;
    this.graph?.moveCursor(index);
  }

  async toggle() {
    if (this.running) return this.running.abort();
    const { signal } = this.running = new AbortController();
    this.problem.clear();
    try {
      for (let next; (next = this.positions.find(({ key }) => !knownScores.has(key)));) {
        this.show();
        const { engine = 0, movetime } = this.panel.analyst ?? {};
        const request = { ...this.opening, moves: next.moves, engine, movetime: movetime && moveTime };
        knownScores.set(next.key, blacksScore(await referee.engineMove(request, signal), next.side));
        await handsOff();
        signal.throwIfAborted();
      }
    } catch (error) {
      if (!signal.aborted) this.problem.show(error, () => this.toggle());
    }
    this.running = undefined;
    return this.show();
  }

  /** @param {(number | undefined)[]} scores */
  turningPoints(scores) {
    const swings = scores.slice(1).flatMap((after, index) => {
      const before = scores[index];
      if (before === undefined || after === undefined) return [];
      const sign = this.frames[index].side === "x" ? 1 : -1;
      return [{ index, before, after, loss: sign * (outlook(before) - outlook(after)) }];
    });
    return swings.filter(({ loss }) => loss > leastSwing).sort((a, b) => b.loss - a.loss).slice(0, mostTurns)
      .map(({ index, before, after }) => {
        const [{ ply, side }, { move }] = this.frames.slice(index);
        return html("li", {}, html("button", { class: "move", onclick: () => this.onChoose(index) },
          html("small", {}, ply), html("span", { class: `disc ${side}` }), move && moveText(move),
          html("span", { class: "note" }, `${piecesText(before)} → ${piecesText(after)}`)));
      });
  }

  show() {
    const { positions, panel: { analyst } } = this;
    const scores = positions.map(({ key }) => knownScores.get(key));
    const done = positions.filter(({ key }) => knownScores.has(key)).length;
    /** @type {[number, number][]} */
    const points = positions.flatMap(({ ply }, index) => {
      const pieces = scores[index];
      return pieces === undefined ? [] : [[ply, pieces]];
    });
    this.graph = scoreGraph(this.frames, [{ name: analyst?.name ?? "", kind: "x", points }], this.onChoose);
    this.graph?.moveCursor(this.index);
    const turns = this.turningPoints([...scores, this.lastScore]);
    const finished = done === positions.length;
    refill(this.findings, this.graph?.element,
      (turns.length > 0 || finished) && html("p", { class: "note" },
        turns.length > 0 ? say.turningPoints : points.length > 0 ? say.noTurningPoint : say.noScores),
      html("ol", { class: "turns" }, turns));
    this.button.hidden = !analyst || finished;
    this.button.textContent = this.running ? say.stopReview(done, positions.length) : say.review;
    this.element.hidden = this.frames.length < 2 || (!analyst && !this.graph);
  }
}
