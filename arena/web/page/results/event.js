// One event: its standings and its games, kept up to date while it runs.

import { card, html, refill } from "../dom.js";
import { handsOff, keepFresh } from "../freshness.js";
import { Problem } from "../problem.js";
import { say } from "../text/language.js";
import { progressLines, stateTags } from "./events.js";
import { ExamCards } from "./exam.js";
import { GameList } from "./game-list.js";
import { RatingCards } from "./rating-cards.js";
import { bracket, pointsTable } from "./rounds.js";
import { sprtChart } from "./sprt.js";
import { tuningCharts } from "./tuning.js";

/** In these the players have unlike opponents or numbers of games, so points say nothing. */
const pointless = ["gauntlet", "placing", "knockout"];

/**
 * @param {Progress} progress
 * @param {string} [format]
 */
function eventHeading(progress, format) {
  return [html("div", { class: "heading" }, html("h1", {}, progress.name), stateTags(progress)),
    ...progressLines(progress, format)];
}

class EventView {
  heading = html("div");
  problem = new Problem();
  contest = html("div", { class: "scroller" });
  contestCard = card(say.standings, { class: "contest" }, this.contest);
  sprt = html("div");
  sprtCard = card(say.sprt, {}, this.sprt);
  tuning = html("div");

  /**
   * @param {ResultSource} source
   * @param {Standings} standings
   * @param {URLSearchParams} parameters
   */
  constructor(source, standings, parameters) {
    const { progress } = standings;
    this.standings = standings;
    this.games = new GameList(source, progress, parameters);
    this.ratings = new RatingCards(progress.name, progress.variants, this.games.query.variant, {
      onVariant: (variant) => this.games.narrow({ variant }),
      onPairing: (player, opponent) => this.listGames(player, opponent),
    });
    this.element = html("div", { class: "results event" },
      this.heading, this.problem.element, this.contestCard, this.sprtCard,
      standings.tuning ? card(say.tuning, { class: "tuning" }, this.tuning) : this.ratings.elements,
      this.games.element);
    this.show();
  }

  /**
   * @param {string} player
   * @param {string} opponent
   */
  listGames(player, opponent) {
    this.games.narrow({ player, opponent, outcome: "", ending: "" });
    this.games.element.scrollIntoView();
  }

  /** @param {ResultSource} source */
  async update(source) {
    const { progress } = this.standings;
    const changed = JSON.stringify(await source.progress(progress.name)) !== JSON.stringify(progress);
    if (changed) {
      this.standings = await source.standings(progress.name);
      await handsOff();
      this.show();
    }
    if (changed || this.games.failed) await this.games.follow(this.standings.progress);
  }

  show() {
    const { progress, sprt, tuning, points, rounds, format = "" } = this.standings;
    refill(this.heading, eventHeading(progress, say.formats[format]));
    const onPairing = this.listGames.bind(this);
    const contest = rounds && format === "knockout" ? bracket(rounds, onPairing) :
      points && !pointless.includes(format) && pointsTable(points, rounds ?? [], progress.name, onPairing);
    this.contestCard.hidden = !contest;
    refill(this.contest, contest);
    this.sprtCard.hidden = !sprt;
    if (sprt) refill(this.sprt, sprtChart(sprt, progress.players));
    if (tuning) refill(this.tuning, tuningCharts(tuning));
    else this.ratings.show(this.standings);
  }
}

/**
 * @param {ResultSource} source
 * @param {Standings} standings
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
function examView(source, standings, parameters, leaving) {
  const { name } = standings.progress;
  const [heading, problem] = [html("div"), new Problem()];
  const cards = new ExamCards(name, parameters, source.live);
  let shown = "";
  /** @param {Standings} fresh */
  const show = ({ progress, exam }) => {
    shown = JSON.stringify(progress);
    refill(heading, eventHeading(progress));
    if (exam) cards.show(exam);
  };
  show(standings);
  if (source.live) {
    keepFresh(leaving, problem, async () => {
      if (JSON.stringify(await source.progress(name)) === shown) return;
      const fresh = await source.standings(name);
      await handsOff();
      show(fresh);
    });
  }
  return html("div", { class: "results event" }, heading, problem.element, cards.element);
}

/**
 * @param {ResultSource} source
 * @param {string} event
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function eventView(source, event, parameters, leaving) {
  const standings = await source.standings(event);
  if (standings.exam) return examView(source, standings, parameters, leaving);
  const view = new EventView(source, standings, parameters);
  await view.games.show();
  if (source.live) keepFresh(leaving, view.problem, () => view.update(source));
  return view.element;
}
