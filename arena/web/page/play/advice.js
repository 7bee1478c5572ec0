// Chooses a hint.

import { turnUpTo } from "../board/game-parts.js";
import { bestFirst, merit } from "../board/picking.js";
import { referee } from "../source/referee.js";

/**
 * @param {Move[]} moves
 * @param {(move: Move) => boolean} wanted
 */
function preferring(moves, wanted) {
  return moves.some(wanted) ? moves.filter(wanted) : moves;
}

/**
 * The moves of the best true value. To a table all that draw are alike, so those that only mark
 * time are left out.
 * @param {GameState} state
 */
function soundMoves({ frames, choices }) {
  const [best] = bestFirst(choices);
  const sound = choices.filter((move) => merit(move) === merit(best));
  const { side } = frames[frames.length - 1];
  const own = frames.slice(0, -1).map((frame) => frame.side).lastIndexOf(side);
  const way = turnUpTo(frames, own + 1).pop()?.path;
  return preferring(preferring(sound, ({ repeats }) => !repeats), ({ path, waves }) =>
    Boolean(waves) || path?.[0] !== way?.[way.length - 1] || path?.[path.length - 1] !== way?.[0]);
}

/**
 * The table says which moves are sound, and the engine which of them is worth playing.
 * @param {GameRequest} game
 * @param {GameState} state
 * @param {EngineRequest | undefined} adviser
 * @param {AbortSignal} unwanted
 * @returns {Promise<Move | undefined>}
 */
export async function advise(game, state, adviser, unwanted) {
  const solved = state.choices.every(({ value }) => value);
  const moves = solved ? soundMoves(state) : state.choices;
  if (!adviser || moves.length === 1 || moves[0].value?.[0]) return moves[0];
  const among = solved ? moves.map(({ text }) => text).join(" ") : "";
  const { move } = await referee.engineMove({ ...game, ...adviser, among }, unwanted);
  return moves.find(({ text }) => text === move) ?? moves[0];
}
