// One event: its standings and its games, kept up to date while it runs.

import { card, dropDown, html, refill } from "./dom.js";
import { progressLines, stateTags } from "./events.js";
import { GameList } from "./game-list.js";
import { say } from "./language.js";
import { addressOf, keepFresh, messageOf, noteAddress, problemLine } from "./navigation.js";
import { crosstable, pointsTable, ratingNotes, ratingTable, sprtChart } from "./standings.js";

class EventView {
  heading = html("div");
  problem = problemLine();
  variantChoice = html("div", { class: "filters" });
  points = html("div", { class: "scroller" });
  pointsCard = card(say.standings, {}, this.points);
  ratings = html("div");
  sprt = html("div");
  sprtCard = card(say.sprt, {}, this.sprt);
  crosstable = html("div", { class: "scroller" });
  crosstableCard = card(say.crosstable, {}, this.crosstable,
    html("p", { class: "note" }, say.crosstableNote));

  /**
   * @param {ResultSource} source
   * @param {Standings} standings
   * @param {URLSearchParams} parameters
   */
  constructor(source, standings, parameters) {
    this.standings = standings;
    this.games = new GameList(source, parameters, (change) => this.narrow(change));
    const { variants } = standings.progress;
    if (variants.length > 1) {
      this.variantChoice.append(dropDown("variant", say.variant,
        ["", ...variants].map((name) => [name, name || say.all]), this.games.query.variant,
        (variant) => this.narrow({ variant })));
    }
    this.element = html("div", { class: "results event" },
      this.heading, this.problem, this.pointsCard, this.variantChoice, this.sprtCard,
      card(say.ratings, {}, this.ratings), this.crosstableCard, this.games.element);
  }

  /** @param {Partial<GameQuery>} change */
  narrow(change) {
    Object.assign(this.games.query, { offset: 0 }, change);
    const { player, opponent, variant, outcome, offset } = this.games.query;
    noteAddress(addressOf("results", {
      event: this.standings.progress.name, variant, player, opponent, outcome, offset: offset || "",
    }));
    this.show().catch((error) => refill(this.problem, messageOf(error)));
  }

  /** @param {ResultSource} source */
  async update(source) {
    const { progress } = this.standings;
    if (JSON.stringify(await source.progress(progress.name)) === JSON.stringify(progress)) return;
    this.standings = await source.standings(progress.name);
    await this.show();
  }

  async show() {
    const { progress, ratings, sprt, points } = this.standings;
    refill(this.heading,
      html("div", { class: "heading" }, html("h1", {}, progress.name), stateTags(progress)),
      progressLines(progress));
    this.pointsCard.hidden = !points;
    if (points) refill(this.points, pointsTable(points));
    this.sprtCard.hidden = !sprt;
    if (sprt) refill(this.sprt, sprtChart(sprt, progress.players));

    const { variant } = this.games.query;
    // While only one variant has games, it has no list of its own.
    const list = !variant || (ratings.advantages.length === 1 && ratings.advantages[0].variant === variant) ?
      ratings : ratings.variants.find((each) => each.variant === variant);
    refill(this.ratings, list?.players.length ?
      [ratingTable(list), html("p", { class: "note" }, ratingNotes(list))] :
      html("p", { class: "note" }, say.noGames));
    this.crosstableCard.hidden = !list?.crosstable?.length;
    refill(this.crosstable, list?.crosstable && crosstable(list, (player, opponent) => {
      this.narrow({ player, opponent: progress.players.length > 2 ? opponent : "", outcome: "" });
      this.games.element.scrollIntoView();
    }));
    await this.games.show(progress);
  }
}

/**
 * @param {ResultSource} source
 * @param {string} event
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function eventView(source, event, parameters, leaving) {
  const view = new EventView(source, await source.standings(event), parameters);
  await view.show();
  if (source.live) keepFresh(leaving, view.problem, () => view.update(source));
  return view.element;
}
