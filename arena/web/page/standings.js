// The rating list as a chart, the crosstable and the path of a sequential test.

import { Chart, signed, ticksBetween } from "./chart.js";
import { html } from "./dom.js";
import { say } from "./language.js";

const boundSigns = { "at-least": "≥ ", "at-most": "≤ ", between: "~ " };

/** @param {number} score */
function percent(score) {
  return `${(100 * score).toFixed(1)}%`;
}

/** @param {Tally} tally */
function tallyText({ wins, draws, losses }) {
  return [wins, draws, losses].map((count) => count.toLocaleString("en")).join(" · ");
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
    bound !== "between" && html("i", { class: `bar ${bound ?? ""}`, "--at": from, "--to": to }),
    html("i", { class: `dot ${bound ? "open" : ""}`, "--at": place(elo) }));
}

/** @param {RatingList} list */
export function ratingTable({ players }) {
  const ends = players.flatMap(({ elo, error95, bound }) => bound ? [elo] : [elo - error95, elo + error95]);
  const room = 0.1 * (Math.max(...ends) - Math.min(...ends)) || 10;
  const [low, high] = [Math.min(...ends) - room, Math.max(...ends) + room];
  const ticks = ticksBetween(low + room / 2, high - room / 2, 6, 1);
  /** @param {number} elo */
  const place = (elo) => `${100 * (elo - low) / (high - low)}%`;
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
        html("td", { class: "rank" }, player.rank),
        html("th", { class: "name", scope: "row" }, player.name,
          player.forfeits > 0 && html("small", {}, say.forfeits(player.forfeits))),
        html("td", { class: "elo" },
          html("b", {}, player.bound && boundSigns[player.bound], signed(player.elo, digits)),
          !player.bound &&
            html("small", {}, ` ± ${Math.max(player.error95, 10 ** -digits).toFixed(digits)}`)),
        html("td", { class: "plot-cell", "aria-hidden": "true" }, errorBar(player, ticks, place)),
        html("td", { class: "score" }, percent(player.score)),
        html("td", { class: "tally" }, tallyText(player))))));
}

/** @param {PointsRow[]} rows */
export function pointsTable(rows) {
  return html("table", { class: "points" },
    html("thead", {}, html("tr", {},
      html("th", { class: "rank" }, "#"), html("th", { class: "name" }, say.player),
      say.pointsColumns.map((heading) => html("th", {}, heading)))),
    html("tbody", {}, rows.map((row) => html("tr", {},
      html("td", { class: "rank" }, row.rank), html("th", { class: "name", scope: "row" }, row.name),
      [row.points, row.direct_encounter, row.sonneborn_berger, row.buchholz].map((points) =>
        html("td", {}, Number(points.toFixed(2))))))));
}

/** @param {RatingList} list */
export function ratingNotes({ players, advantages, groups, games, distinct_games: distinct }) {
  const [advantage, ...others] = advantages;
  const bounded = players.filter(({ bound }) => bound).length;
  return [
    bounded < players.length && (bounded > 0 || groups > 1 ? say.partIntervalNote : say.intervalNote),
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
  return html("table", { class: "crosstable", "--share": `${100 / names.length}%` },
    html("thead", {}, html("tr", {}, html("td"), names.map((name, index) =>
      html("th", { title: name }, html("small", {}, index + 1), roomy && html("span", {}, name))))),
    html("tbody", {}, names.map((player, index) => html("tr", {},
      html("th", { scope: "row", title: player }, html("small", {}, index + 1), player),
      names.map((opponent) => cell(player, opponent))))));
}

/**
 * @param {Sprt} test
 * @param {string[]} players
 */
export function sprtChart(test, players) {
  const ratios = test.path.map(([, ratio]) => ratio);
  const last = test.path[test.path.length - 1];
  const room = 0.16 * (test.upper - test.lower);
  const chart = new Chart(say.sprtPath, Math.max(1.04 * last[0], 10),
    Math.min(test.lower, ...ratios) - room, Math.max(test.upper, ...ratios) + room);
  chart.addArea(0, chart.width, test.upper, chart.high, "H1");
  chart.addArea(0, chart.width, chart.low, test.lower, "H0");
  chart.addAxes();
  chart.addLevel(test.upper, "H1", `H1 ${signed(test.upper, 2)}`);
  chart.addLevel(test.lower, "H0", `H0 ${signed(test.lower, 2)}`);
  chart.addCurve(test.path, "llr");
  chart.addDot(last, "llr");
  return [
    html("p", {}, say.sprtNote(players, test), " ",
      html("b", { class: "llr-now" }, `LLR ${signed(last[1], 2)}`)),
    html("div", { class: "chart-box tall" }, chart.element),
    html("p", { class: "note" }, `${say.sprtPath} · ${say.sprtCounts(test.counts)}`),
  ];
}
