// The results that are written into a report. It counts every game, and holds only some.

import { RefusalError } from "../source/refusal.js";
import { say } from "../text/language.js";
import { countedKind, forfeits, outcomeFor } from "./game-query.js";

/**
 * @param {GameKind} game
 * @param {GameQuery} query
 */
function matches(game, { player, opponent, variant, outcome, ending }) {
  return [player, opponent].every((name) => ["", game.p1, game.p2].includes(name)) &&
    ["", game.variant].includes(variant) && ["", outcomeFor(game, player)].includes(outcome) &&
    (ending === "forfeit" ? forfeits.includes(game.reason) : ["", game.reason].includes(ending));
}

/**
 * @template T
 * @param {T | undefined} found
 */
function held(found) {
  if (!found) throw new RefusalError({ error: say.notInReport, status: 404, kind: "report" });
  return found;
}

/**
 * @param {EventArchive[]} archive
 * @param {Overview} overview
 * @returns {ResultSource}
 */
export function archivedResults(archive, overview) {
  /** @param {string} name */
  const named = (name) => held(archive.find(({ standings }) => standings.progress.name === name));
  const kinds = overview.counts.map(countedKind);
  return {
    live: false,
    events: async () => archive.map(({ standings }) => standings.progress),
    progress: async (event) => named(event).standings.progress,
    standings: async (event) => named(event).standings,
    ratings: async () => overview.list,
    player: async (name) => ({
      ...held(Object.values(overview.players).find((player) => player.name === name)),
      counts: overview.counts.filter(([, , p1, p2]) => name === p1 || name === p2),
    }),
    stats: async (name, event) =>
      (event ? named(event).stats : overview.stats ?? archive[0].stats).filter((each) => each.name === name),
    games: async (event, query) => {
      const games = named(event).games.filter((game) => matches(game, query));
      if (query.order === "newest") games.reverse();
      const played = kinds.filter((kind) => kind.event === event && matches(kind, query))
        .reduce((sum, { count }) => sum + count, 0);
      const place = games.findIndex(({ number }) => number === query.around);
      return {
        total: games.length, games: games.slice(query.offset, query.offset + query.limit),
        latest: 0, newer: 0, played, held: named(event).games.length,
        ...place >= 0 && { place, previous: games[place - 1]?.number, next: games[place + 1]?.number },
      };
    },
    game: async (event, number) => {
      const game = held(named(event).games.find((each) => each.number === number));
      return { ...game, rules: named(event).rules[game.variant] };
    },
  };
}
