// The choices of the play view: which game, against what, and how strong.

import { dropDown, html, refill } from "./dom.js";
import { variantField } from "./game-parts.js";
import { recall, remember, say } from "./language.js";

const moveTimes = [100, 300, 1000, 3000, 10000];

export class PlaySetup {
  element = html("div", { class: "setup" });

  /**
   * @param {import("./opening.js").Opened} opened
   * @param {(what: string) => void} onChange
   */
  constructor({ offers, parameters, state }, onChange) {
    const sides = parameters.get("sides");
    this.offers = offers;
    this.onChange = onChange;
    /** The game, which says who can play it and whether perfectly. */
    this.state = state;
    /** @type {Record<string, string | undefined>} wishes, which hold only where they are on offer */
    this.wishes = { ...recall("sessionStorage", "setup"), variant: state.variant, ...sides && { sides } };
    this.show();
  }

  /** @param {GameState} state */
  follow(state) {
    const offered = () => JSON.stringify([this.state.engines, this.strategies]);
    const before = offered();
    this.state = state;
    // Rebuilding a list would close it while someone chooses from it.
    if (offered() !== before) this.show();
  }

  get variant() {
    return this.wishes.variant ?? "";
  }

  get engines() {
    return this.state.engines.map((place) => this.offers.engines[place]);
  }

  /** @returns {EngineOffer | undefined} */
  get engine() {
    const wished = this.offers.engines[Number(this.wishes.engine)];
    return this.engines.includes(wished) ? wished : this.engines[0];
  }

  /** The sides that people play: "x", "o" or "xo". */
  get humans() {
    return this.engine ? ["x", "o", "xo"].find((sides) => sides === this.wishes.sides) ?? "x" : "xo";
  }

  get strategies() {
    const solved = this.state.frames.some(({ value }) => value);
    return this.engine?.strategy?.choices.filter((name) => solved || name !== "perfect") ?? [];
  }

  /** @returns {EngineRequest} */
  get opponent() {
    const { strategy, skill, timed } = this.engine ?? {};
    const wishedSkill = Number(this.wishes.skill ?? skill?.usual);
    return {
      ...this.adviser,
      strategy: [this.wishes.strategy, strategy?.usual].find((name) => this.strategies.includes(name ?? "")),
      skill: skill && Math.min(Math.max(wishedSkill, skill.min), skill.max),
      movetime: timed ? moveTimes.find((time) => time === Number(this.wishes.movetime)) ?? 1000 : undefined,
    };
  }

  /** @returns {EngineRequest} the engine at its own strength */
  get adviser() {
    return { engine: this.offers.engines.findIndex((engine) => engine === this.engine) };
  }

  /** @param {string} what */
  wish(what) {
    return (/** @type {string} */ value) => {
      this.wishes[what] = value;
      remember("sessionStorage", "setup", this.wishes);
      this.show();
      this.onChange(what);
    };
  }

  /**
   * @param {{ min: number, max: number }} range
   * @param {number} value
   */
  skillField({ min, max }, value) {
    const figure = html("b", { "aria-hidden": "true" }, value);
    /** @type {HTMLInputElement} */
    const slider = html("input", {
      type: "range", name: "skill", "data-key": "skill", min, max, value,
      oninput: () => { figure.textContent = slider.value; },
      onchange: () => this.wish("skill")(slider.value),
    });
    return html("label", { class: "field" }, html("span", {}, say.skill, " ", figure), slider);
  }

  show() {
    const { engine, strategy, skill, movetime } = this.opponent;
    const versus = this.humans !== "xo";
    const heedsSkill = !strategy || strategy === "alphabeta" || !(strategy in say.strategies);
    refill(this.element,
      variantField(this.offers, this.variant, this.wish("variant")),
      versus && this.engines.length > 1 && dropDown("engine", say.opponent,
        this.engines.map((each) => [this.offers.engines.indexOf(each), each.name]), engine,
        this.wish("engine")),
      this.engine && dropDown("sides", say.youPlay,
        [["x", say.sides.x], ["o", say.sides.o], ["xo", say.bothSides]], this.humans, this.wish("sides")),
      versus && strategy !== undefined && dropDown("strategy", say.strategy,
        this.strategies.map((name) => [name, say.strategies[name] ?? name]), strategy,
        this.wish("strategy")),
      versus && movetime !== undefined && dropDown("movetime", say.moveTime,
        moveTimes.map((time) => [time, say.seconds(time / 1000)]), movetime, this.wish("movetime")),
      versus && heedsSkill && skill !== undefined && this.engine?.skill &&
        this.skillField(this.engine.skill, skill));
  }
}
