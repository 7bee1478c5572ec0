// Opens the game that an address names.

import { lastParameters } from "../navigation.js";
import { referee } from "../source/referee.js";

/**
 * @typedef {object} Opened
 * @property {Offers} offers
 * @property {URLSearchParams} parameters
 * @property {GameRequest} game
 * @property {GameState} state
 */

/**
 * A bare address goes on with what the view last showed, if it still can.
 * @param {string} view
 * @param {URLSearchParams} given
 * @param {AbortSignal} leaving
 * @param {(offers: Offers) => string} usualVariant
 * @returns {Promise<Opened>}
 */
export async function openGame(view, given, leaving, usualVariant = ({ first }) => first) {
  const offers = await referee.offers();
  /** @param {URLSearchParams} parameters */
  const open = async (parameters) => {
    const [fen, moves] = [parameters.get("fen") ?? "", parameters.get("moves") ?? ""];
    const variant = parameters.get("variant") || usualVariant(offers);
    const state = await referee.position({ variant, fen, moves });
    return { offers, parameters, game: { variant: state.variant, fen, moves }, state };
  };
  const opened = await (String(given) ? open(given) : open(lastParameters(view)).catch(() => open(given)));
  leaving.throwIfAborted();
  return opened;
}
