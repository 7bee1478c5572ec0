// Where the page's facts come from: the server, or the archive inside a report.

import { pause } from "./dom.js";
import { say } from "./language.js";

const busyStatus = 503;

export class ServerError extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if there was no answer
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {RequestInit} [options]
 * @returns {Promise<any>}
 */
async function ask(route, options) {
  const response = await fetch(`api/${route}`, options).catch(() => {
    throw new ServerError(say.noServer, 0);
  });
  const body = await response.json().catch(() => ({ error: say.noServer }));
  if (body.error) throw new ServerError(body.error, response.status);
  return body;
}

/**
 * @param {string} route
 * @param {Record<string, string | number>} parameters
 */
function get(route, parameters) {
  const pairs = Object.entries(parameters).map(([name, value]) => [name, String(value)]);
  return ask(`${route}?${new URLSearchParams(pairs)}`);
}

/**
 * @param {string} route
 * @param {object} request
 */
function post(route, request) {
  return ask(route, {
    method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request),
  });
}

export const referee = {
  /** @type {() => Promise<Offers>} */
  offers: () => ask("offers"),
  /** @type {(game: GameRequest) => Promise<GameState>} */
  position: (game) => post("position", game),

  /**
   * Waits its turn while every engine is busy.
   * @param {GameRequest & EngineRequest} request
   * @param {() => boolean} stillWanted
   * @returns {Promise<Opinion & { move: string }>}
   */
  async engineMove(request, stillWanted) {
    for (;;) {
      try {
        return await post("move", request);
      } catch (error) {
        if (!(error instanceof ServerError) || error.status !== busyStatus) throw error;
        await pause(500);
        if (!stillWanted()) throw error;
      }
    }
  },
};

/** @type {ResultSource} */
export const serverResults = {
  live: true,
  events: () => ask("events"),
  progress: (event) => get("progress", { event }),
  standings: (event) => get("standings", { event }),
  games: (event, query) => get("games", { event, ...query }),
  game: (event, number) => get("game", { event, number }),
};

/**
 * @param {GameSummary} game
 * @param {GameQuery} query
 */
function matches(game, { player, opponent, variant, outcome }) {
  const winner = game.result === "p1win" ? game.p1 : game.p2;
  const seen = game.result === "draw" ? "draw" : winner === (player || game.p1) ? "win" : "loss";
  return [player, opponent].every((name) => ["", game.p1, game.p2].includes(name)) &&
    ["", game.variant].includes(variant) && ["", seen].includes(outcome);
}

/**
 * @param {EventArchive[]} archive
 * @returns {ResultSource}
 */
export function archivedResults(archive) {
  /** @type {<T>(found: T | undefined) => T} */
  const held = (found) => {
    if (!found) throw new Error(say.notInReport);
    return found;
  };
  /** @param {string} name */
  const named = (name) => held(archive.find(({ standings }) => standings.progress.name === name));
  return {
    live: false,
    events: async () => archive.map(({ standings }) => standings.progress),
    progress: async (event) => named(event).standings.progress,
    standings: async (event) => named(event).standings,
    games: async (event, query) => {
      const games = named(event).games.filter((game) => matches(game, query));
      return { total: games.length, games: games.slice(query.offset, query.offset + query.limit) };
    },
    game: async (event, number) => {
      const game = held(named(event).games.find((each) => each.number === number));
      return { ...game, rules: named(event).rules[game.variant] };
    },
  };
}
