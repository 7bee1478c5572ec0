// The rules and the engines: a server's, or on the static site those that run in this browser.

import { server } from "./server.js";
import { webAssembly } from "./web-assembly.js";

const engineFolder = document.body.dataset.engine;
export const isStaticSite = engineFolder !== undefined;
const source = engineFolder === undefined ? server : webAssembly(new URL(engineFolder, location.href));

export const referee = {
  offers: source.offers,
  think: source.think,
  /** @type {(game: GameRequest & { audit?: number, result?: string }) => Promise<GameState>} */
  position: (game) => source.ask("position", game),
  /** @type {(variant: string, text: string) => Promise<GameRequest & { p1: string, p2: string }>} */
  read: (variant, text) => source.ask("read", { variant, text }),
  /** @type {(variant: string) => Promise<PositionMap>} */
  map: (variant) => source.ask("map", { variant }),

  /**
   * @param {GameRequest & EngineRequest} request
   * @param {AbortSignal} unwanted
   * @returns {Promise<EngineMove>}
   */
  async engineMove(request, unwanted) {
    /** @type {EngineMove} */
    let answer = { move: "" };
    await source.think({ ...request, lines: 1 }, unwanted, ({ lines, move }) => {
      if (move) answer = { ...lines[0], move };
    });
    return answer;
  },
};
