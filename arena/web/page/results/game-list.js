// An event's games, a page at a time. The rows stand still while the event runs.

import { scoreTexts } from "../board/game-parts.js";
import { card, dropDown, html, refill } from "../dom.js";
import { handsOff } from "../freshness.js";
import { noteAddress } from "../navigation.js";
import { Problem } from "../problem.js";
import { say } from "../text/language.js";
import { forfeits, gameQueryOf, gamesAddress, gamesPerPage, isAboutGames } from "./game-query.js";
import { wrappingName } from "./names.js";

export class GameList {
  filters = html("div", { class: "filters" });
  problem = new Problem();
  partial = html("p", { class: "note partial" });
  rows = html("div", { class: "scroller" });
  pager = html("div", { class: "pager" });
  newer = html("button", { name: "newer", class: "link", hidden: true, onclick: () => this.narrow({}) });
  element = card(say.games, { class: "games" },
    this.newer, this.filters, this.partial, this.problem.element, this.rows, this.pager);
  requests = 0;
  failed = false;
  offered = "";
  listed = "";

  /**
   * @param {ResultSource} source
   * @param {Progress} event
   * @param {URLSearchParams} parameters
   */
  constructor(source, event, parameters) {
    this.source = source;
    this.event = event;
    this.query = gameQueryOf(parameters);
    this.element.toggleAttribute("data-addressed", isAboutGames(parameters));
    if (event.state === "running") this.query.order ||= "newest";
  }

  /** @param {Partial<GameQuery>} change */
  narrow(change) {
    const paging = change.offset !== undefined;
    Object.assign(this.query, paging ? {} : { offset: 0, through: 0 }, change);
    this.noteQuery({});
    this.rows.ariaBusy = "true";
    this.show();
  }

  /** @param {Record<string, number>} more */
  noteQuery(more) {
    const { through, offset } = this.query;
    noteAddress(gamesAddress(this.event.name, { ...this.query, through: offset > 0 ? through : 0 }, more));
  }

  /** @param {Progress} event */
  follow(event) {
    this.event = event;
    return this.show();
  }

  async show() {
    this.showFilters();
    const request = ++this.requests;
    const answer = await this.source.games(this.event.name, this.query).catch((error) => ({ error }));
    await handsOff();
    if (request !== this.requests) return;
    this.rows.ariaBusy = null;
    this.failed = "error" in answer;
    if ("error" in answer) {
      this.listed = "";
      this.newer.hidden = true;
      refill(this.rows);
      refill(this.pager);
      this.problem.show(answer.error, () => this.show());
    } else {
      this.problem.clear();
      this.showPage(answer);
    }
  }

  /** @param {GamePage} page */
  showPage({ total, games, latest, newer, played = total, held = this.event.games }) {
    const { query } = this;
    if (query.order === "newest" && total > 0) query.through ||= latest;
    const { offset } = query;
    const listed = JSON.stringify([query, games, games.length === 0 && played]);
    if (listed !== this.listed) {
      refill(this.rows,
        games.length > 0 ? this.table(games) : played === 0 && html("p", { class: "note" }, say.noGames));
    }
    this.listed = listed;
    this.newer.hidden = newer === 0;
    this.newer.textContent = say.newerGames(newer);
    refill(this.partial, held < this.event.games && say.reportHolds(held, this.event.games));
    /** @type {(name: string, text: string, to: number, possible: boolean) => HTMLElement} */
    const turner = (name, text, to, possible) => html("button", {
      name, "data-key": name, "aria-disabled": String(!possible),
      onclick: () => possible && this.narrow({ offset: Math.max(Math.min(to, total - 1), 0) }),
    }, text);
    const range = games.length > 0 ? say.range(offset + 1, offset + games.length, total) : "";
    refill(this.pager,
      html("span", { class: "note" },
        played > total ? say.someHeld(played, total, offset, games.length) : range),
      (offset > 0 || total > gamesPerPage) && [
        turner("previous", say.previousPage, offset - gamesPerPage, offset > 0),
        turner("next", say.nextPage, offset + gamesPerPage, offset + gamesPerPage < total)]);
  }

  showFilters() {
    const { players } = this.event;
    const { player, opponent, outcome, ending, order } = this.query;
    // Rebuilding a list would close it while someone chooses from it.
    const offered = JSON.stringify([players, player, opponent, outcome, ending, order]);
    if (offered === this.offered) return;
    this.offered = offered;
    /** @type {(names: string[], chosen: string) => [string, string][]} */
    const choices = (names, chosen) =>
      [...new Set(["", ...names, chosen])].map((name) => [name, name || say.all]);
    refill(this.filters,
      (players.length > 1 || player !== "") &&
        dropDown("player", say.player, choices(players, player), player,
        (value) => this.narrow({ player: value, opponent: value === opponent ? "" : opponent })),
      (players.length > 2 || opponent !== "") && dropDown("opponent", say.opponent,
        choices(players.filter((name) => name !== player), opponent), opponent,
        (value) => this.narrow({ opponent: value })),
      dropDown("outcome", say.result,
        ["", "win", "draw", "loss"].map((name) =>
          [name, name ? say.outcomeFilter(name, player !== "") : say.all]),
        outcome, (value) => this.narrow({ outcome: value })),
      dropDown("ending", say.ended,
        ["", ...Object.keys(say.reasons)].map((name) => [name, say.reasons[name] ?? say.all]), ending,
        (value) => this.narrow({ ending: value })),
      dropDown("order", say.order, Object.entries(say.orders), order || "oldest",
        (value) => this.narrow({ order: value })));
  }

  /** @param {GameSummary[]} games */
  table(games) {
    const { event } = this;
    const [first, second] = event.foreign ? say.seats : [say.sides.x, say.sides.o];
    const several = event.variants.length > 1;
    /** @param {GameSummary} game */
    const row = ({ number, p1, p2, result, reason, variant, plies }) => {
      const href = gamesAddress(event.name, { ...this.query, offset: 0 }, { game: number });
      const forfeit = forfeits.includes(reason);
      /** @type {(name: string, win: Result) => HTMLElement} */
      const player = (name, win) => html("td", { class: `name ${result === win ? "winner" : ""}` },
        wrappingName(name),
        forfeit && result !== win && html("small", { class: "forfeit" }, say.reasons[reason]));
      return html("tr", { onclick: (/** @type {Event} */ click) => {
        // So that Back returns to the list.
        this.noteQuery({ list: 1 });
        if (!(click.target instanceof HTMLAnchorElement)) location.hash = href;
      } },
      html("td", {}, html("a", { href, "data-key": number, "aria-label": say.gameNumber(number) }, number)),
      player(p1, "p1win"), html("td", { class: "result" }, scoreTexts[result]), player(p2, "p2win"),
      several && html("td", { class: "extra" }, variant),
      html("td", { class: `extra ${forfeit ? "forfeit" : ""}` }, say.reasons[reason]),
      html("td", { class: "figure" }, plies));
    };
    return html("table", {},
      html("thead", {}, html("tr", {},
        html("th", {}, "#"), html("th", {}, first), html("th", { class: "result" }, say.result),
        html("th", {}, second), several && html("th", { class: "extra" }, say.variant),
        html("th", { class: "extra" }, say.ended), html("th", { class: "figure" }, say.plies))),
      html("tbody", {}, games.map(row)));
  }
}
