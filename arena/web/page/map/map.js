// The map of a small game: every position by its true value, and the ways to and from a chosen one.

import { Board, verdictClass } from "../board/board.js";
import { fenOf } from "../board/fen.js";
import { moveText, truthText } from "../board/game-parts.js";
import { openGame } from "../board/opening.js";
import { Picking, bestFirst } from "../board/picking.js";
import { variantField } from "../board/variant-field.js";
import { card, html, refill } from "../dom.js";
import { addressOf, noteAddress } from "../navigation.js";
import { Problem } from "../problem.js";
import { referee } from "../source/referee.js";
import { say } from "../text/language.js";
import { thumbnails } from "./thumbnail.js";

/** @typedef {{ index: number, side: Side }} Place a position of the map, and whose turn it is */

/** Of each group, until more are asked for. */
const usualShown = 48;

/** @type {(side: Side, same: boolean) => Side} */
const sideAfter = (side, same) => (side === "x") === same ? "x" : "o";

/**
 * The map holds Black's positions. White's are the same with the colours exchanged.
 * @param {string} stones
 * @param {Side} side
 */
function coloured(stones, side) {
  return side === "x" ? stones : stones.replace(/[xo]/g, (stone) => stone === "x" ? "o" : "x");
}

class MapView {
  /** @type {Place} */
  chosen = { index: 0, side: "x" };
  /** @type {Set<string>} the groups that are shown whole */
  unfolded = new Set();
  /** @type {Picking} */
  picking = new Picking(() => this.board.mark(this.picking.marks(true)), (move) => this.follow(move));
  status = html("p", { class: "status", role: "status" });
  links = html("p", { class: "links" });
  ways = html("div", { class: "ways" });
  summary = html("p", { class: "summary" });
  groups = html("div", { class: "stack" });

  /**
   * @param {import("../board/opening.js").Opened} opened
   * @param {PositionMap} map
   * @param {HTMLElement} choice of the variant
   */
  constructor({ state: { rules, frames } }, map, choice) {
    this.rules = rules;
    this.map = map;
    this.draw = thumbnails(rules);
    this.board = new Board(rules, false, this.picking);
    this.detail = card(say.map.chosen, { class: "chosen-card" },
      html("div", { class: "chosen-position" }, this.board.element, html("div", {}, this.status, this.links)),
      this.ways);
    this.element = html("div", { class: "map" },
      html("div", { class: "card map-heading" }, choice, this.summary), this.detail, this.groups);
    const { stones, side } = frames[frames.length - 1];
    const index = map.positions.findIndex((position) => position.stones === coloured(stones, side));
    this.choose(index < 0 ? this.chosen : { index, side });
  }

  /**
   * @param {Place} place
   * @returns {Frame}
   */
  frameOf({ index, side }) {
    const { stones, value } = this.map.positions[index];
    return { stones: coloured(stones, side), side, value, ply: this.map.ply + Number(side === "o") };
  }

  /** @param {Move} move */
  follow({ text }) {
    const { index, side } = this.chosen;
    const { to, again = false } = this.map.positions[index].moves.find((move) => move.text === text) ?? {};
    this.choose(to === undefined ? this.chosen : { index: to, side: sideAfter(side, again) });
  }

  /** @param {Place} place */
  choose(place) {
    this.chosen = place;
    const frame = this.frameOf(place);
    const { moves } = this.map.positions[place.index];
    const game = { variant: this.map.variant, fen: fenOf(this.rules, frame) };
    noteAddress(addressOf("map", game));
    this.board.show(frame);
    this.picking.offer(moves);
    this.board.mark(this.picking.marks(true));
    refill(this.status, moves.length === 0 ? say.map.blocked(frame.side) :
      `${say.toMove(frame.side)} ${truthText(frame)}`);
    refill(this.links, moves.length > 0 && [
      html("a", { class: "button primary play-on", href: addressOf("play", { ...game, sides: frame.side }) },
        say.playFromHere),
      html("a", { class: "analyse", href: addressOf("analysis", game) }, say.analyse)]);
    this.showWays();
    this.showGroups();
  }

  /**
   * Its colour is its value for the side to move in the chosen position.
   * @param {Place} place
   * @param {string} key
   * @param {string} [caption]
   */
  tile(place, key, caption) {
    const frame = this.frameOf(place);
    const [verdict, plies] = frame.value ?? [0, 0];
    const isChosen = place.index === this.chosen.index && place.side === this.chosen.side;
    return html("button", {
      class: `thumbnail ${verdictClass([place.side === this.chosen.side ? verdict : -verdict, plies])}`,
      "data-key": key, "data-stones": frame.stones, "aria-current": isChosen && "true",
      title: truthText(frame), "aria-label": [caption, fenOf(this.rules, frame), truthText(frame)].join(" "),
      onclick: () => {
        this.choose(place);
        this.detail.scrollIntoView({ block: "nearest" });
      },
    }, this.draw(frame.stones), caption && html("small", {}, caption));
  }

  showWays() {
    const { index, side } = this.chosen;
    const onward = bestFirst(this.map.positions[index].moves).map((move, place) => move.to === undefined ?
      html("span", { class: "thumbnail win" }, html("small", {}, moveText(move)), say.reasons.captured) :
      this.tile({ index: move.to, side: sideAfter(side, move.again) }, `to-${place}`, moveText(move)));
    const back = this.map.positions.flatMap(({ moves }, from) =>
      moves.filter(({ to }) => to === index).map((move) => ({ from, move }))).map(({ from, move }, place) =>
      this.tile({ index: from, side: sideAfter(side, move.again) }, `from-${place}`, moveText(move)));
    /** @type {(kind: string, title: string, tiles: HTMLElement[]) => HTMLElement} */
    const section = (kind, title, tiles) => html("div", { class: kind }, html("h3", {}, title),
      tiles.length > 0 ? html("div", { class: "thumbnails" }, tiles) :
        html("p", { class: "note" }, say.map.none));
    refill(this.ways,
      section("leads-to", say.map.leadsTo, onward), section("comes-from", say.map.comesFrom, back));
  }

  showGroups() {
    const { positions } = this.map;
    const { side } = this.chosen;
    const [lost, drawn, won] = [-1, 0, 1].map((verdict) =>
      positions.filter(({ value }) => value[0] === verdict).length);
    refill(this.summary, say.map.summary(side, lost, won, drawn));
    /** @type {Map<string, number[]>} */
    const groups = new Map(positions.map(({ value }) => [String(value), []]));
    positions.forEach(({ value }, index) => groups.get(String(value))?.push(index));
    refill(this.groups, [...groups].map(([name, indices]) => {
      const { value } = positions[indices[0]];
      const shown = this.unfolded.has(name) ? indices : indices.slice(0, usualShown);
      return card(say.map.group(side, value, indices.length), { class: `group ${verdictClass(value)}` },
        html("p", { class: "note" }, say.map.reason(value)),
        html("div", { class: "thumbnails" },
          shown.map((index) => this.tile({ index, side }, `map-${index}`))),
        shown.length < indices.length && html("button", {
          class: "link", name: "more", "data-key": `map-${indices[usualShown]}`, onclick: () => {
            this.unfolded.add(name);
            this.showGroups();
          },
        }, say.map.showAll(indices.length)));
    }));
  }
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function mapView(parameters, leaving) {
  const opened = await openGame("map", parameters, leaving, ({ mapped, first }) => mapped[0] ?? first);
  const { offers: { variants, mapped }, game: { variant } } = opened;
  const choice = variantField(variants.filter(({ name }) => mapped.includes(name)), variant, (name) => {
    location.hash = addressOf("map", { variant: name });
  });
  const map = await referee.map(variant).catch((error) => {
    if (error.kind !== "no-map") throw error;
    return { error };
  });
  leaving.throwIfAborted();
  if (!("error" in map)) return new MapView(opened, map, choice).element;
  const problem = new Problem();
  problem.show(map.error);
  return html("div", { class: "failed" }, problem.element, choice);
}
