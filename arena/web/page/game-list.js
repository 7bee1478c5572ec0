// An event's games, a page at a time.

import { card, dropDown, html, refill } from "./dom.js";
import { scoreTexts } from "./game-parts.js";
import { say } from "./language.js";
import { addressOf } from "./navigation.js";

const gamesPerPage = 15;

export class GameList {
  filters = html("div", { class: "filters" });
  rows = html("div", { class: "scroller" });
  pager = html("div", { class: "pager" });
  element = card(say.games, { class: "games" }, this.filters, this.rows, this.pager);
  requests = 0;
  offered = "";

  /**
   * @param {ResultSource} source
   * @param {URLSearchParams} parameters
   * @param {(change: Partial<GameQuery>) => void} onChange
   */
  constructor(source, parameters, onChange) {
    this.source = source;
    this.onChange = onChange;
    /** @type {GameQuery} */
    this.query = {
      player: parameters.get("player") ?? "", opponent: parameters.get("opponent") ?? "",
      variant: parameters.get("variant") ?? "", outcome: parameters.get("outcome") ?? "",
      offset: Math.max(parseInt(parameters.get("offset") ?? "", 10) || 0, 0),
      order: "", limit: gamesPerPage,
    };
  }

  /** @param {Progress} event */
  async show(event) {
    this.showFilters(event);
    const request = ++this.requests;
    const order = this.source.live && event.state === "running" ? "newest" : "";
    const { total, games } = await this.source.games(event.name, { ...this.query, order });
    if (request !== this.requests) return;
    refill(this.rows, games.length > 0 ? this.table(event, games) :
      html("p", { class: "note" }, say.noGames));
    const { offset, player, opponent, variant, outcome } = this.query;
    /** @type {(name: string, text: string, to: number, possible: boolean) => HTMLElement} */
    const turner = (name, text, to, possible) => html("button", {
      name, "data-key": name, "aria-disabled": String(!possible),
      onclick: () => possible && this.onChange({ offset: Math.max(to, 0) }),
    }, text);
    const partial = !this.source.live && total < event.games && !(player || opponent || variant || outcome);
    refill(this.pager,
      html("span", { class: "note" }, games.length > 0 && say.range(offset + 1, offset + games.length, total),
        partial && ` · ${say.reportHolds(total)}`),
      (offset > 0 || total > gamesPerPage) && [
        turner("previous", say.previous, offset - gamesPerPage, offset > 0),
        turner("next", say.next, offset + gamesPerPage, offset + gamesPerPage < total)]);
  }

  /** @param {Progress} event */
  showFilters({ players }) {
    const { player, opponent, outcome } = this.query;
    // Rebuilding a list would close it while someone chooses from it.
    const offered = JSON.stringify([players, player, opponent, outcome]);
    if (offered === this.offered) return;
    this.offered = offered;
    /** @type {(names: string[]) => [string, string][]} */
    const choices = (names) => ["", ...names].map((name) => [name, name || say.all]);
    /** @type {[string, string][]} */
    const outcomes = player ? say.playerOutcomes :
      [["win", scoreTexts.p1win], ["draw", scoreTexts.draw], ["loss", scoreTexts.p2win]];
    refill(this.filters,
      dropDown("player", say.player, choices(players), player,
        (value) => this.onChange({ player: value, opponent: value === opponent ? "" : opponent })),
      players.length > 2 && dropDown("opponent", say.opponent,
        choices(players.filter((name) => name !== player)), opponent,
        (value) => this.onChange({ opponent: value })),
      dropDown("outcome", say.result, [["", say.all], ...outcomes], outcome,
        (value) => this.onChange({ outcome: value })));
  }

  /**
   * @param {Progress} event
   * @param {GameSummary[]} games
   */
  table(event, games) {
    const [first, second] = event.foreign ? say.seats : [say.sides.x, say.sides.o];
    const several = event.variants.length > 1;
    /** @param {GameSummary} game */
    const row = (game) => {
      const href = addressOf("results", { event: event.name, game: game.number });
      return html("tr", { onclick: (/** @type {Event} */ click) => {
        if (!(click.target instanceof HTMLAnchorElement)) location.hash = href;
      } },
      html("td", {},
        html("a", { href, "data-key": href, "aria-label": say.gameNumber(game.number) }, game.number)),
      html("td", { class: `name ${game.result === "p1win" ? "winner" : ""}` }, game.p1),
      html("td", { class: "result" }, scoreTexts[game.result]),
      html("td", { class: `name ${game.result === "p2win" ? "winner" : ""}` }, game.p2),
      several && html("td", { class: "extra" }, game.variant),
      html("td", { class: "extra" }, say.reasons[game.reason]),
      html("td", { class: "figure" }, game.plies));
    };
    return html("table", {},
      html("thead", {}, html("tr", {},
        html("th", {}, "#"), html("th", {}, first), html("th", { class: "result" }, say.result),
        html("th", {}, second), several && html("th", { class: "extra" }, say.variant),
        html("th", { class: "extra" }, say.ended), html("th", { class: "figure" }, say.plies))),
      html("tbody", {}, games.map(row)));
  }
}
