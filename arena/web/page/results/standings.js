// The rating list as a chart, and the crosstable.

import { signed, ticksBetween } from "../chart.js";
import { html } from "../dom.js";
import { say } from "../text/language.js";
import { playerLink, wrappingName } from "./names.js";

const boundSigns = { "at-least": "≥ ", "at-most": "≤ ", between: "~ " };

/** @param {number} score */
export function percent(score) {
  return `${(100 * score).toFixed(1)}%`;
}

/** @param {Tally} tally */
export function tallyText({ wins, draws, losses }) {
  return [wins, draws, losses].map((count) => count.toLocaleString("en")).join(" · ");
}

/**
 * @param {Pick<RatedPlayer, "elo" | "error95" | "bound">} rating
 * @param {number} digits
 */
export function eloText({ elo, error95, bound }, digits) {
  return [html("b", {}, bound && boundSigns[bound], signed(elo, digits)),
    !bound && html("small", {}, ` ± ${Math.max(error95, 10 ** -digits).toFixed(digits)}`)];
}

/**
 * Of two players one wants the difference, which is twice the distance from their mean.
 * @param {RatedPlayer[]} players the two
 * @param {string} name the one that is measured against the other, which stands at 0
 * @param {Match | null} [match] the figures that the run printed
 * @returns {RatedPlayer[]}
 */
export function asDifference(players, name, match) {
  const [first, second] = players[1].name === name ? [...players].reverse() : players;
  const sign = match?.player === first.name ? 1 : -1;
  return [{
    ...first, elo: first.elo - second.elo, error95: first.error95 + second.error95,
    ...match && { elo: sign * match.elo, error95: match.error95, bound: null },
  }, { ...second, elo: 0, error95: 0, bound: null }];
}

/**
 * A bound has no interval; its bar runs out to the side on which the rating may lie.
 * @param {RatedPlayer} player
 * @param {number[]} ticks
 * @param {(elo: number) => string} place
 */
function errorBar({ elo, error95, bound }, ticks, place) {
  const from = bound === null ? place(elo - error95) : bound === "at-least" ? place(elo) : "0%";
  const to = bound === null ? place(elo + error95) : bound === "at-most" ? place(elo) : "100%";
  return html("div", { class: "plot" },
    ticks.map((tick) => html("i", { class: tick === 0 ? "zero" : "grid", "--at": place(tick) })),
    bound !== "between" && from !== to &&
      html("i", { class: `bar ${bound ?? ""}`, "--at": from, "--to": to }),
    html("i", { class: `dot ${bound ? "open" : ""}`, "--at": place(elo) }));
}

/**
 * @param {RatedPlayer[]} players
 * @param {string} event
 * @param {string} [reference] the player from whom the others are measured, if not from the mean
 */
export function ratingTable(players, event, reference) {
  const ends = players.flatMap(({ elo, error95, bound }) => bound ? [elo] : [elo - error95, elo + error95]);
  const room = 0.1 * (Math.max(...ends) - Math.min(...ends)) || 10;
  const [low, high] = [Math.min(...ends) - room, Math.max(...ends) + room];
  const ticks = ticksBetween(low + room / 2, high - room / 2, 6, 1);
  /** @param {number} elo */
  const place = (elo) => `${100 * (elo - low) / (high - low)}%`;
  // Groups that never met have no common scale, so each is ranked by itself.
  const firstRanks = Object.fromEntries([...players].reverse().map(({ group, rank }) => [group, rank]));
  const digits = high - low < 100 ? 1 : 0;
  return html("table", { class: "ratings" },
    html("thead", {}, html("tr", {},
      html("th", { class: "rank" }, "#"), html("th", { class: "name" }, say.player),
      html("th", { class: "elo" }, "Elo"),
      html("td", { class: "plot-cell", "aria-hidden": "true" }, html("div", { class: "plot" },
        ticks.map((tick) => html("span", { "--at": place(tick) }, signed(tick))))),
      html("th", { class: "score" }, say.score), html("th", { class: "tally" }, say.tally))),
    html("tbody", {}, players.map((player, index) =>
      html("tr", { class: index > 0 && player.group !== players[index - 1].group && "new-group" },
        html("td", { class: "rank" }, player.rank - firstRanks[player.group] + 1),
        html("th", { class: "name", scope: "row" }, playerLink(player.name, event),
          player.version !== "" && html("small", {}, player.version),
          player.forfeits > 0 && html("small", {}, say.forfeits(player.forfeits))),
        html("td", { class: "elo" }, player.name === reference ? html("b", {}, 0) : eloText(player, digits)),
        html("td", { class: "plot-cell", "aria-hidden": "true" }, errorBar(player, ticks, place)),
        html("td", { class: "score" }, percent(player.score)),
        html("td", { class: "tally" }, tallyText(player))))));
}

/**
 * @param {RatingList} list
 * @param {boolean} fromMean
 */
export function ratingNotes({ players, advantages, groups, games, distinct_games: distinct }, fromMean) {
  const [advantage, ...others] = advantages;
  const bounded = players.filter(({ bound }) => bound).length;
  return [
    fromMean && bounded < players.length &&
      (bounded > 0 || groups > 1 ? say.partIntervalNote : say.intervalNote),
    bounded > 0 && say.boundNote,
    groups > 1 && say.groupNote(groups),
    advantage?.fitted && others.length === 0 &&
      say.advantageNote(`${signed(advantage.elo, 1)} ± ${Math.max(advantage.error95, 0.1).toFixed(1)}`),
    distinct < games && say.copyNote(distinct, games),
  ].filter(Boolean).join(" ");
}

/**
 * @param {RatingList} list
 * @param {(player: string, opponent: string) => void} onChoose
 */
export function crosstable(list, onChoose) {
  const names = list.players.map(({ name }) => name);
  const tallies = new Map(
    list.crosstable?.map((cell) => [JSON.stringify([cell.player, cell.opponent]), cell]));
  const roomy = names.length <= 8;
  /** @type {(player: string, opponent: string) => HTMLElement} */
  const cell = (player, opponent) => {
    const key = JSON.stringify([player, opponent]);
    const tally = tallies.get(key);
    if (!tally) return html("td", { class: player === opponent && "self" });
    return html("td", {}, html("button", {
      class: tally.score < 0.5 ? "behind" : "ahead", "--lead": Math.abs(2 * tally.score - 1),
      "data-key": key, title: `${player} – ${opponent}: ${tallyText(tally)}`,
      onclick: () => onChoose(player, opponent),
    }, html("b", {}, `${Math.round(100 * tally.score)}%`), roomy && html("small", {}, tallyText(tally))));
  };
  return html("table",
    { class: `crosstable ${names.length > 20 ? "crowded" : ""}`, "--share": `${100 / names.length}%` },
    html("thead", {}, html("tr", {}, html("td"), names.map((name, index) =>
      html("th", { title: name }, html("small", {}, index + 1),
        roomy && html("span", {}, wrappingName(name)))))),
    html("tbody", {}, names.map((player, index) => html("tr", {},
      html("th", { scope: "row" },
        html("div", {}, html("small", {}, index + 1), html("span", {}, wrappingName(player)))),
      names.map((opponent) => cell(player, opponent))))));
}
