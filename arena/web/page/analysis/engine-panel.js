// An engine's best lines in one position, as it thinks.

import { moveText, opinionText, valueTag } from "../board/game-parts.js";
import { card, dropDown, html, pause, refill } from "../dom.js";
import { handsOff } from "../freshness.js";
import { Problem } from "../problem.js";
import { referee } from "../source/referee.js";
import { recall, remember, say } from "../text/language.js";

const thinkingTimes = [1000, 3000, 10000, 30000];

export class EnginePanel {
  /** @type {{ engine?: string, movetime?: string, off?: boolean }} */
  wishes = recall("sessionStorage", "analyst") ?? {};
  problem = new Problem();
  lines = html("ol", { class: "engine-lines" });
  effort = html("p", { class: "note effort" });

  /**
   * @param {Offers} offers
   * @param {number[]} engines the places of those that can play the game
   * @param {{ onChange: () => void, onBest: (move: Move) => void, onLine: (moves: Move[]) => void }} on
   */
  constructor(offers, engines, on) {
    this.offers = offers;
    this.engines = engines;
    this.on = on;
    /** @type {HTMLInputElement} */
    this.power = html("input", {
      type: "checkbox", name: "think", "data-key": "think", checked: !this.wishes.off,
      onchange: () => this.wish({ off: !this.power.checked }),
    });
    this.choices = html("div", { class: "engine-choices" });
    this.element = card(say.engine, { class: "engine" }, engines.length === 0 ?
      html("p", { class: "note" }, say.noEngine) :
      [this.choices, this.lines, this.effort, this.problem.element]);
    if (engines.length > 0) this.showChoices();
  }

  /** @returns {EngineRequest & { name: string } | undefined} */
  get analyst() {
    const engine = this.engines.find((place) => String(place) === this.wishes.engine) ?? this.engines[0];
    if (engine === undefined) return undefined;
    const { name, timed } = this.offers.engines[engine];
    const movetime = thinkingTimes.find((time) => String(time) === this.wishes.movetime) ?? 3000;
    return { name, engine, movetime: timed ? movetime : undefined };
  }

  /** @param {EnginePanel["wishes"]} change */
  wish(change) {
    remember("sessionStorage", "analyst", Object.assign(this.wishes, change));
    this.showChoices();
    this.on.onChange();
  }

  showChoices() {
    const { engine = 0, movetime, name } = this.analyst ?? {};
    refill(this.choices,
      html("label", { class: "power" }, this.power, this.engines.length > 1 ? say.think : name),
      this.engines.length > 1 && dropDown("engine", say.engine,
        this.engines.map((place) => [place, this.offers.engines[place].name]), engine,
        (value) => this.wish({ engine: value })),
      movetime !== undefined && dropDown("movetime", say.thinkingTime,
        thinkingTimes.map((time) => [time, say.seconds(time / 1000)]), movetime,
        (value) => this.wish({ movetime: value })));
  }

  clear() {
    this.problem.clear();
    this.lines.hidden = Boolean(this.wishes.off);
    this.element.dataset.state = "idle";
    refill(this.lines);
    refill(this.effort);
  }

  /**
   * @param {GameRequest} game
   * @param {GameState} state
   * @param {AbortSignal} unwanted
   */
  async think(game, state, unwanted) {
    const { analyst } = this;
    if (state.result !== "none") refill(this.effort, say.gameOver);
    if (!analyst || this.wishes.off || state.result !== "none") return;
    // Whoever steps quickly through a game need not start a search in each position.
    await pause(150);
    let shown = "";
    try {
      unwanted.throwIfAborted();
      this.element.dataset.state = "thinking";
      await referee.think({ ...game, ...analyst }, unwanted, async ({ lines, nodes, done }) => {
        await handsOff();
        unwanted.throwIfAborted();
        const { side } = state.frames[state.frames.length - 1];
        refill(this.effort, [say.scoresFor(side), lines[0]?.depth !== undefined && say.depth(lines[0].depth),
          nodes !== undefined && say.nodes(nodes)].filter(Boolean).join(" · "));
        if (done) this.element.dataset.state = "done";
        if (shown === JSON.stringify(lines) || lines.length === 0) return;
        shown = JSON.stringify(lines);
        refill(this.lines, lines.map((line, place) => this.lineItem(line, place, state.choices)));
        this.on.onBest(lines[0].moves[0]);
      });
    } catch (error) {
      if (unwanted.aborted) return;
      this.clear();
      this.problem.show(error, this.on.onChange);
    }
  }

  /**
   * @param {Thought["lines"][0]} line
   * @param {number} place
   * @param {Move[]} choices
   */
  lineItem({ moves, score, mate }, place, choices) {
    const { value } = choices.find(({ text }) => text === moves[0].text) ?? {};
    return html("li", {},
      html("span", { class: "verdict" }, html("b", {}, opinionText({ score, mate })),
        value && valueTag(value)),
      html("span", { class: "line" }, moves.map((move, index) => html("button", {
        class: "link", "data-key": index === 0 && `line-${place}`, tabindex: index > 0 && -1,
        onclick: () => this.on.onLine(moves.slice(0, index + 1)),
      }, moveText(move)))));
  }
}
