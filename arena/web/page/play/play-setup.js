// The choices of the play view: which game, against what, and how strong.

import { variantField } from "../board/variant-field.js";
import { dropDown, html, refill } from "../dom.js";
import { recall, remember, say } from "../text/language.js";

const moveTimes = [100, 300, 1000, 3000, 10000];
const linkedChoices = ["sides", "engine", "strategy", "skill", "movetime"];

/**
 * The engine's other strategies refuse a skill below the full one.
 * @param {string} [strategy]
 */
const heedsSkill = (strategy) => !strategy || strategy === "alphabeta" || !(strategy in say.strategies);

export class PlaySetup {
  element = html("div", { class: "setup" });

  /**
   * @param {import("../board/opening.js").Opened} opened
   * @param {(what: string) => void} onChange
   */
  constructor({ offers, parameters, state }, onChange) {
    const linked = [...parameters].filter(([name]) => linkedChoices.includes(name));
    this.offers = offers;
    this.onChange = onChange;
    /** The game, which says who can play it and whether perfectly. */
    this.state = state;
    /** @type {Record<string, string | undefined>} wishes, which hold only where they are on offer */
    this.wishes =
      { ...recall("sessionStorage", "setup"), ...Object.fromEntries(linked), variant: state.variant };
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
    return this.engines.find(({ name }) => name === this.wishes.engine) ?? this.engines[0];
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
    const wishedSkill = parseInt(this.wishes.skill ?? "", 10);
    const chosen =
      [this.wishes.strategy, strategy?.usual].find((name) => this.strategies.includes(name ?? ""));
    return {
      ...this.adviser,
      strategy: chosen,
      skill: skill && (heedsSkill(chosen)
        ? Math.min(Math.max(isNaN(wishedSkill) ? skill.usual : wishedSkill, skill.min), skill.max)
        : skill.max),
      movetime: timed ? moveTimes.find((time) => time === Number(this.wishes.movetime)) ?? 1000 : undefined,
    };
  }

  /** What an address needs, to reopen the game against the same opponent. */
  get parameters() {
    const { strategy = "", skill = "", movetime = "" } = this.opponent;
    const engine = this.engines.length > 1 ? this.engine?.name ?? "" : "";
    return { sides: this.humans, ...this.humans !== "xo" && { engine, strategy, skill, movetime } };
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

  /** Buttons, since the arrow keys choose each entry of a list that they pass, and the engine would move. */
  sidesField() {
    const choices = Object.entries({ ...say.sides, xo: say.bothSides });
    return html("div", { class: "field wide", role: "group", "aria-label": say.youPlay },
      html("span", {}, say.youPlay),
      html("div", { class: "segments" }, choices.map(([sides, text]) => html("button", {
        name: "sides", value: sides, "data-key": `sides-${sides}`,
        "aria-pressed": String(sides === this.humans), onclick: () => this.wish("sides")(sides),
      }, text))));
  }

  show() {
    const { strategy, skill, movetime } = this.opponent;
    const versus = this.humans !== "xo";
    refill(this.element,
      variantField(this.offers.variants, this.variant, this.wish("variant")),
      versus && this.engines.length > 1 && dropDown("engine", say.opponent,
        this.engines.map(({ name }) => [name, name]), this.engine?.name ?? "", this.wish("engine")),
      this.engine && this.sidesField(),
      versus && strategy !== undefined && dropDown("strategy", say.strategy,
        this.strategies.map((name) => [name, say.strategies[name] ?? name]), strategy,
        this.wish("strategy")),
      versus && movetime !== undefined && dropDown("movetime", say.moveTime,
        moveTimes.map((time) => [time, say.seconds(time / 1000)]), movetime, this.wish("movetime")),
      versus && heedsSkill(strategy) && skill !== undefined && this.engine?.skill &&
        this.skillField(this.engine.skill, skill));
  }
}
