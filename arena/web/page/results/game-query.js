// A choice among an event's games, and its place in the address.

import { addressOf } from "../navigation.js";

export const gamesPerPage = 15;
export const forfeits = ["time", "illegal-move", "crash", "stall"];

/**
 * @param {URLSearchParams} parameters
 * @returns {GameQuery}
 */
export function gameQueryOf(parameters) {
  /** @param {string} name */
  const text = (name) => parameters.get(name) ?? "";
  /** @param {string} name */
  const count = (name) => Math.max(parseInt(text(name), 10) || 0, 0);
  return {
    player: text("player"), opponent: text("opponent"), variant: text("variant"), outcome: text("outcome"),
    ending: text("ending"), order: text("order"), through: count("through"), offset: count("offset"),
    limit: gamesPerPage,
  };
}

/**
 * @param {string} event
 * @param {Partial<GameQuery>} query
 * @param {Record<string, string | number>} more such as the game to replay
 */
export function gamesAddress(event, query, more = {}) {
  const { through, offset } = query;
  return addressOf("results",
    { event, ...more, ...query, through: through || "", offset: offset || "", limit: "" });
}

/**
 * Whether an event's address is about its games, and not about the event as a whole.
 * @param {URLSearchParams} parameters
 */
export function isAboutGames(parameters) {
  return ["list", "player", "opponent", "outcome", "ending", "offset"].some((name) => parameters.has(name));
}

/**
 * @param {GameKind} game
 * @param {string} player without one, for player 1
 */
export function outcomeFor({ p2, result }, player) {
  if (result === "draw") return "draw";
  return (result === "p1win") === (player !== p2) ? "win" : "loss";
}

/**
 * @param {GameCount} row
 * @returns {GameKind & { event: string, count: number }}
 */
export function countedKind([event, variant, p1, p2, result, reason, count]) {
  return { event, variant, p1, p2, result, reason, count };
}
