// A contest by its points: the standings with a Swiss's rounds, and a knockout's bracket.

import { html } from "../dom.js";
import { say } from "../text/language.js";
import { playerLink, wrappingName } from "./names.js";

/** @typedef {(player: string, opponent: string) => void} OnPairing */

/** @param {number} points */
function pointsText(points) {
  return points % 1 === 0.5 ? `${Math.floor(points) || ""}½` : String(points);
}

/**
 * One player's round: its points, and its opponent by the number of that one's row.
 * @param {string} name
 * @param {Meeting[]} round
 * @param {Map<string, number>} places
 * @param {OnPairing} onPairing
 */
function roundCell(name, round, places, onPairing) {
  const meeting = round.find(({ sides }) => sides.some((side) => side.name === name));
  if (!meeting) return html("td");
  const [own, other] = meeting.sides[0].name === name ? meeting.sides : [...meeting.sides].reverse();
  const opponent = other?.name;
  if (!opponent) return html("td", { class: "round" }, html("small", {}, other ? say.walkover : say.bye));
  const lead = meeting.games > 0 ? (own.points - other.points) / meeting.games : 0;
  return html("td", { class: "round" }, html("button", {
    class: lead === 0 ? "level" : lead < 0 ? "behind" : "ahead", "--lead": Math.abs(lead),
    "data-key": JSON.stringify([name, opponent]), onclick: () => onPairing(name, opponent),
    title: `${name} ${pointsText(own.points)}–${pointsText(other.points)} ${opponent}`,
  }, html("b", {}, meeting.games > 0 ? pointsText(own.points) : "…"), " ",
  html("small", {}, say.againstRow(places.get(opponent) ?? 0))));
}

/**
 * @param {PointsRow[]} rows
 * @param {Meeting[][]} rounds
 * @param {string} event
 * @param {OnPairing} onPairing
 */
export function pointsTable(rows, rounds, event, onPairing) {
  const places = new Map(rows.map(({ player }, index) => [player, index + 1]));
  const [points, ...tieBreaks] = say.pointsColumns;
  // A shared rank is marked, so that each row still has a number for the rounds to name.
  /** @type {(row: PointsRow, index: number) => string} */
  const rankText = ({ rank }, index) => rounds.length === 0 ? String(rank) :
    `${index + 1}${rows.filter((other) => other.rank === rank).length > 1 ? "=" : ""}`;
  return [
    html("table", { class: "points" },
      html("thead", {}, html("tr", {},
        html("th", { class: "rank" }, "#"), html("th", { class: "name" }, say.player),
        html("th", { class: "figure" }, points), html("th", { class: "figure" }, say.games),
        rounds.map((_, round) => html("th", { class: "round" }, say.shortRound(round + 1))),
        tieBreaks.map((heading) => html("th", { class: "figure" }, heading)))),
      html("tbody", {}, rows.map((row, index) => html("tr", {},
        html("td", { class: "rank" }, rankText(row, index)),
        html("th", { class: "name", scope: "row" }, playerLink(row.player, event, row.name),
          row.version !== "" && html("small", {}, row.version)),
        html("td", { class: "figure total" }, pointsText(row.points)),
        html("td", { class: "figure played" }, row.games),
        rounds.map((round) => roundCell(row.player, round, places, onPairing)),
        [row.direct_encounter, row.sonneborn_berger, row.buchholz].map((figure, column) =>
          html("td", { class: "figure" }, figure.toFixed(column === 1 ? 2 : 1))))))),
    rounds.length > 0 && html("p", { class: "note" }, say.roundsNote),
  ];
}

/**
 * @param {Meeting | undefined} meeting none if it is not yet drawn
 * @param {OnPairing} onPairing
 */
function tie(meeting, onPairing) {
  const [first, second] = meeting?.sides ?? [];
  if (!meeting) return html("div", { class: "tie" }, html("span", {}, "…"), html("span", {}, "…"));
  /** @param {Meeting["sides"][0] | undefined} side */
  const row = (side) => !side ? html("span", { class: "absent" }, say.bye) :
    html("span", { class: side.name === null ? "absent" : side.through && "through" },
      html("span", {}, wrappingName(side.name ?? say.withdrawn)),
      meeting.games > 0 && html("b", {}, pointsText(side.points)));
  const [player, opponent] = [first.name, second?.name];
  const bySeed = meeting.games > 0 && first.points === second.points && (first.through || second.through);
  const inherited = meeting.sides.find((side) => side.inherited)?.name;
  const remark = inherited ? say.inherited(inherited) :
    bySeed ? say.bySeed : meeting.playoffs > 0 && say.playoffs(meeting.playoffs);
  const hasGames = player && opponent && !inherited;
  return html(hasGames ? "button" : "div", {
    class: "tie", "data-key": JSON.stringify([player, opponent]),
    onclick: hasGames ? () => onPairing(player, opponent) : undefined,
  }, row(first), row(second), remark && html("small", {}, remark));
}

/**
 * @param {Meeting[][]} rounds
 * @param {OnPairing} onPairing
 */
export function bracket(rounds, onPairing) {
  const columns = [];
  for (let round = 0, ties = rounds[0]?.length ?? 0; ties >= 1; ++round, ties /= 2) {
    columns.push(html("div", { class: "stage-of" }, html("h3", {}, say.knockoutRound(ties, round + 1)),
      html("ol", {}, Array.from({ length: ties }, (_, board) =>
        html("li", {}, tie(rounds[round]?.[board], onPairing))))));
  }
  const winner = rounds[columns.length - 1]?.[0].sides.find(({ through }) => through)?.name;
  return [winner && html("p", { class: "champion" }, say.champion(winner)),
    html("div", { class: "bracket" }, columns)];
}
