// One player: its rating, how it thought, and how its games went.

import { card, dropDown, html, refill } from "../dom.js";
import { handsOff, keepFresh } from "../freshness.js";
import { addressOf } from "../navigation.js";
import { Problem } from "../problem.js";
import { say } from "../text/language.js";
import { countedKind, forfeits, gamesAddress, outcomeFor } from "./game-query.js";
import { playerLink } from "./names.js";
import { asDifference, eloText, percent, tallyText } from "./standings.js";

/** @typedef {ReturnType<countedKind>} Counted */
/** @typedef {import("../dom.js").Child} Child */

/**
 * @param {Counted[]} kinds
 * @param {string} player
 * @returns {Tally}
 */
function tallyOf(kinds, player) {
  const [wins, draws, losses] = ["win", "draw", "loss"].map((outcome) =>
    kinds.reduce((sum, kind) => sum + (outcomeFor(kind, player) === outcome ? kind.count : 0), 0));
  const games = wins + draws + losses;
  return { wins, draws, losses, games, score: (wins + draws / 2) / games };
}

/**
 * @param {string} label
 * @param {Child | Child[]} figure
 * @param {Child} [remark]
 */
function tile(label, figure, remark) {
  return html("div", { class: "card tile" }, html("h2", {}, label), html("p", { class: "lead" }, figure),
    html("p", { class: "note" }, remark));
}

/**
 * @param {Rated & Partial<Standings>} rated
 * @param {string} name
 */
function ratingTile({ ratings: { players, groups }, match }, name) {
  const rating = players.find((player) => player.name === name);
  if (!rating) return undefined;
  if (players.length === 2) {
    const [own, other] = asDifference(players, name, match);
    return tile("Elo", eloText(own, 0), say.against(other.name));
  }
  return tile("Elo", eloText(rating, 0), say.rankAmong(rating.rank, players.length, groups > 1));
}

/**
 * @param {MoveStats | undefined} stats
 * @param {string} blank for a figure that is not there
 */
function thinkingTiles(stats, blank) {
  /** @type {(figure: number | null | undefined, textOf: (figure: number) => string) => string} */
  const text = (figure, textOf) => typeof figure === "number" ? textOf(figure) : "";
  /** @type {(label: string, figure: string, remark: string) => HTMLElement} */
  const figureTile = (label, figure, remark) =>
    tile(label, html("b", {}, figure || blank), remark || "\u00a0");
  return [
    figureTile(say.moveTime, text(stats?.mean_seconds, say.duration),
      text(stats?.longest_seconds, (seconds) => say.longest(say.duration(seconds)))),
    figureTile(say.meanDepth, text(stats?.mean_depth, (depth) => depth.toFixed(1)),
      text(stats?.moves, say.meanOfMoves)),
    figureTile(say.meanNodes, text(stats?.mean_nodes, say.roughly), text(stats?.nodes_per_second, say.speed)),
  ];
}

/** @param {Player} player */
function settingsText({ version, limits, options, command }) {
  const words = Object.entries(JSON.parse(options || "{}")).map(([name, value]) => `option.${name}=${value}`);
  return [version, limits, words.join(" "), command].filter(Boolean).join(" · ");
}

class PlayerRecord {
  /**
   * @param {string} name
   * @param {string} event empty for all
   * @param {Counted[]} kinds
   */
  constructor(name, event, kinds) {
    this.name = name;
    this.event = event;
    this.kinds = kinds;
  }

  /**
   * @param {Child} text
   * @param {Partial<GameQuery>} query
   * @param {string} event games are listed only within one
   */
  gamesLink(text, query, event = this.event) {
    return event ? html("a", { href: gamesAddress(event, { player: this.name, ...query }) }, text) : text;
  }

  /**
   * The results in groups, the one with most games first.
   * @param {string} title
   * @param {string} key
   * @param {(kind: Counted) => string} groupOf
   * @param {(group: string) => Child} labelOf
   * @param {(group: string, text: string) => Child} linkOf
   */
  breakdown(title, key, groupOf, labelOf, linkOf) {
    /** @type {Map<string, Counted[]>} */
    const groups = new Map();
    for (const kind of this.kinds) groups.set(groupOf(kind), [...groups.get(groupOf(kind)) ?? [], kind]);
    const rows = [...groups].map(([group, kinds]) => ({ group, ...tallyOf(kinds, this.name) }))
      .sort((a, b) => b.games - a.games || a.group.localeCompare(b.group, "en", { numeric: true }));
    return card(title, { class: `breakdown by-${key}` }, html("table", {},
      html("thead", {}, html("tr", {}, html("td"), html("td", { class: "shares" }),
        html("th", { class: "figure" }, say.score), html("th", { class: "figure" }, say.tally))),
      html("tbody", {}, rows.map((row) => html("tr", {},
        html("th", { class: "name", scope: "row" }, labelOf(row.group)),
        html("td", { class: "shares", "aria-hidden": "true" }, html("div", {},
          [row.wins, row.draws, row.losses].map((count) => html("i", { "--count": count })))),
        html("td", { class: "figure" }, percent(row.score)),
        html("td", { class: "figure tally" }, linkOf(row.group, tallyText(row))))))));
  }

  /** @param {boolean} foreign whether the first player may be other than Black */
  breakdowns(foreign) {
    const { name, event, kinds } = this;
    const seats = foreign ? say.seats : [say.sides.x, say.sides.o];
    return [
      this.breakdown(say.byOpponent, "opponent", ({ p1, p2 }) => p1 === name ? p2 : p1,
        (opponent) => playerLink(opponent, event), (opponent, text) => this.gamesLink(text, { opponent })),
      this.breakdown(say.byEnding, "ending", ({ reason }) => reason,
        (reason) => say.reasons[reason] ?? say.notKnown,
        (ending, text) => ending ? this.gamesLink(text, { ending }) : text),
      this.breakdown(say.bySide, "side", ({ p1 }) => p1 === name ? "0" : "1", (seat) => seats[Number(seat)],
        (_, text) => text),
      new Set(kinds.map(({ variant }) => variant)).size > 1 &&
        this.breakdown(say.byVariant, "variant", ({ variant }) => variant, (variant) => variant,
          (variant, text) => this.gamesLink(text, { variant })),
      !event && this.breakdown(say.byEvent, "event", (kind) => kind.event,
        (each) => html("a", { class: "player", href: addressOf("results", { event: each }) }, each),
        (each, text) => this.gamesLink(text, {}, each)),
    ];
  }

  tiles() {
    const { name, kinds } = this;
    const tally = tallyOf(kinds, name);
    const forfeited = tallyOf(kinds.filter(({ reason }) => forfeits.includes(reason)), name).losses;
    return [
      tile(say.score, html("b", {}, percent(tally.score)), say.tallyInWords(tally)),
      tile(say.games, html("b", {}, this.gamesLink(tally.games.toLocaleString("en"), {})),
        forfeited > 0 && html("span", { class: "forfeit" },
          this.gamesLink(say.forfeits(forfeited), { outcome: "loss", ending: "forfeit" }))),
    ];
  }
}

class PlayerView {
  /** The events as they stood when this was drawn. */
  shown = "";
  problem = new Problem();
  heading = html("div", { class: "heading" });
  facts = html("p", { class: "note facts" });
  notes = html("div", { class: "stack notes" });
  tiles = html("div", { class: "tiles", "aria-busy": "true" });
  thinking = thinkingTiles(undefined, "…");
  breakdowns = html("div", { class: "breakdowns" });
  element = html("div", { class: "results player-view" },
    this.heading, this.facts, this.problem.element, this.notes, this.tiles, this.breakdowns);

  /**
   * @param {ResultSource} source
   * @param {URLSearchParams} parameters
   */
  constructor(source, parameters) {
    this.source = source;
    this.name = parameters.get("name") ?? "";
    this.event = parameters.get("event") ?? "";
  }

  /** @returns {Promise<boolean>} whether anything had changed */
  async showResults() {
    const { source, name, event } = this;
    const events = await source.events();
    if (this.shown === JSON.stringify(events)) return false;
    const [player, rated] =
      await Promise.all([source.player(name), event ? source.standings(event) : source.ratings()]);
    await handsOff();
    this.shown = JSON.stringify(events);
    const all = player.counts.map(countedKind);
    const played = all.filter((kind) => ["", kind.event].includes(event));
    const kinds = played.filter(({ p1, p2 }) => p1 !== p2);
    const againstItself = tallyOf(played, name).games - tallyOf(kinds, name).games;
    const withdrawn = player.withdrawn?.filter((each) => ["", each].includes(event)) ?? [];
    const record = new PlayerRecord(name, event, kinds);
    const foreign = events.some((each) => each.foreign && kinds.some((kind) => kind.event === each.name));
    this.showHeading([...new Set(["", ...all.map((kind) => kind.event), event])]);
    refill(this.facts, settingsText(player));
    refill(this.notes,
      againstItself > 0 && html("p", { class: "card own-games" }, say.againstItself(againstItself)),
      withdrawn.length > 0 ? html("p", { class: "card withdrawn" }, say.withdrewFrom(withdrawn)) :
        played.length === 0 && html("p", { class: "card" }, say.noGames));
    this.tiles.hidden = played.length === 0;
    refill(this.tiles, ratingTile(rated, name), kinds.length > 0 && record.tiles(), this.thinking);
    refill(this.breakdowns, kinds.length > 0 && record.breakdowns(foreign));
    return true;
  }

  /** @param {string[]} scopes */
  showHeading(scopes) {
    const { name, event } = this;
    // Rebuilding a list would close it while someone chooses from it.
    if (this.heading.querySelectorAll("option").length === scopes.length) return;
    refill(this.heading,
      html("h1", {}, html("a", { href: event ? gamesAddress(event, {}) : addressOf("ratings") },
        event || say.ratingList), " / ", name),
      dropDown("event", say.event, scopes.map((each) => [each, each || say.all]), event,
        (each) => { location.hash = addressOf("player", { name, event: each }); }));
  }

  /** These figures take a reading of every move, so they come after the rest of the page. */
  async showThinking() {
    const [stats] = await this.source.stats(this.name, this.event);
    for (const old of this.thinking) old.remove();
    this.thinking = thinkingTiles(stats, "–");
    this.tiles.append(...this.thinking);
    this.tiles.ariaBusy = "false";
  }

  async update() {
    if (await this.showResults() || this.tiles.ariaBusy === "true") await this.showThinking();
  }
}

/**
 * @param {ResultSource} source
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function playerView(source, parameters, leaving) {
  const view = new PlayerView(source, parameters);
  await view.showResults();
  view.showThinking().catch((error) => view.problem.show(error))
    .then(() => { if (source.live) keepFresh(leaving, view.problem, () => view.update()); });
  return view.element;
}
