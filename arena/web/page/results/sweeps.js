// Strength against the value of a swept setting.

import { Chart } from "../chart.js";
import { html } from "../dom.js";
import { say } from "../text/language.js";
import { eloText } from "./standings.js";

/** @typedef {{ engine: string, steps: { value: string, player: RatedPlayer }[] }} Series */

const tints = 5;
/** Numbers that span this factor or more get a logarithmic axis. */
const wideSpan = 8;
/** Shares of the axis: between two labels, and between the bars of two engines at one value. */
const [labelRoom, barRoom] = [0.14, 0.012];
/** How many moves a clock's increment is counted for. */
const usualMoves = 40;

/**
 * A number, or the seconds that a clock such as 40/1:30+0.5 gives a game.
 * @param {string} value
 */
function sizeOf(value) {
  const clock = /^(?:\d+\/)?(?:(\d+):)?([\d.]+)(?:\+([\d.]+))?$/.exec(value);
  if (!clock) return value.trim() === "" ? NaN : Number(value);
  const [minutes, seconds, increment] = clock.slice(1).map((part) => Number(part ?? 0));
  return 60 * minutes + seconds + usualMoves * increment;
}

/**
 * Where values lie, from 0 to 1. Those that are not all numbers are spaced evenly, as they were given.
 * @param {string[]} values
 */
function axisFor(values) {
  const numbers = values.map(sizeOf);
  const numeric = numbers.every(isFinite);
  const least = Math.min(...numbers);
  const logarithmic = numeric && values.length > 2 && least > 0 && Math.max(...numbers) >= wideSpan * least;
  const spots = numbers.map((number, index) => logarithmic ? Math.log(number) : numeric ? number : index);
  const [left, right] = [Math.min(...spots), Math.max(...spots)];
  /** @param {string} value */
  const place = (value) => (spots[values.indexOf(value)] - left) / (right - left || 1);
  /** @type {[number, string][]} */
  const ticks = [];
  for (const value of [...values].sort((a, b) => place(a) - place(b))) {
    const crowded = numeric && ticks.length > 0 && place(value) - ticks[ticks.length - 1][0] < labelRoom;
    if (!crowded) ticks.push([place(value), value]);
  }
  return { numeric, logarithmic, place, ticks };
}

/** @param {RatedPlayer} player */
function intervalOf({ elo, error95, bound }) {
  return bound ? [elo, elo] : [elo - error95, elo + error95];
}

/**
 * @param {string} setting
 * @param {Series[]} all
 */
function sweepChart(setting, all) {
  const steps = all.flatMap((series) => series.steps);
  const axis = axisFor([...new Set(steps.map(({ value }) => value))]);
  const ends = steps.flatMap(({ player }) => intervalOf(player));
  const room = 0.08 * (Math.max(...ends) - Math.min(...ends)) || 10;
  const chart = new Chart(say.sweepOf(setting, axis.logarithmic), [-0.08, 1.08],
    [Math.min(...ends) - room, Math.max(...ends) + room]);
  chart.addAxes(axis.ticks);
  all.forEach((series, index) => {
    const kind = `series tint-${index % tints}`;
    const spots = series.steps.map(({ value, player }) =>
      ({ x: axis.place(value) + (index - (all.length - 1) / 2) * barRoom, player }));
    spots.sort((a, b) => a.x - b.x);
    if (axis.numeric) chart.addCurve(spots.map(({ x, player }) => [x, player.elo]), kind);
    for (const { x, player } of spots) {
      const title = html("span", {}, `${player.name}: `, eloText(player, 0)).textContent ?? "";
      chart.addBar(x, intervalOf(player), kind);
      chart.addDot([x, player.elo], `${kind} ${player.bound ? "open" : ""}`, title);
    }
  });
  return html("figure", { class: "sweep" }, html("div", { class: "chart-box tall" }, chart.element),
    html("figcaption", { class: "note legend" }, html("b", {}, say.sweepOf(setting, axis.logarithmic)),
      all.map(({ engine }, index) => html("span", {}, html("i", { class: `tint-${index % tints}` }), engine)),
      steps.some(({ player }) => player.bound) && html("span", {}, say.openDots)));
}

/**
 * One for each setting. Groups that never met have no common scale, so each gets its own.
 * @param {Sweep[]} sweeps
 * @param {RatedPlayer[]} players
 */
export function sweepCharts(sweeps, players) {
  const groups = [...new Set(players.map(({ group }) => group))];
  return [...new Set(sweeps.map(({ setting }) => setting))].flatMap((setting) => groups.flatMap((group) => {
    const all = sweeps.filter((sweep) => sweep.setting === setting).map(({ engine, steps }) => ({
      engine,
      steps: steps.flatMap(({ value, name }) => {
        const player = players.find((each) => each.name === name && each.group === group);
        return player ? [{ value, player }] : [];
      }),
    })).filter(({ steps }) => steps.length > 1);
    return all.length > 0 ? [sweepChart(setting, all)] : [];
  }));
}
