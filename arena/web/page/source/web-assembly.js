// The static site's source. One worker knows the rules, so it answers while others search.

import { pause } from "../dom.js";
import { say } from "../text/language.js";
import { RefusalError, accepted } from "./refusal.js";

/** @typedef {typeof import("../../../../engine/wasm/tiaojia.js")} Library */

/** The key of a visitor's own variant is this and then its whole file. */
export const filePrefix = "file:";
const engineName = "Tiaojia";
const millisecondsBetweenThoughts = 100;

/** @param {string} cause */
function failure(cause) {
  return new RefusalError({ error: say.engineFailed(cause), status: 0 });
}

class Rules {
  /** @type {{ resolve: (answer: string) => void, reject: (error: Error) => void }[]} */
  waiting = [];
  /** @type {Promise<Worker> | undefined} */
  worker;

  /** @param {() => Promise<Library>} library */
  constructor(library) {
    this.library = library;
  }

  /** @param {string} cause */
  fail(cause) {
    this.worker?.then((worker) => worker.terminate(), () => {});
    this.worker = undefined;
    for (const { reject } of this.waiting.splice(0)) reject(failure(cause));
  }

  /**
   * @param {string} route
   * @param {object} request
   */
  async ask(route, request) {
    this.worker ??= this.library().then(({ startWorker }) => startWorker(({ answer, failure: cause }) =>
      answer ? this.waiting.shift()?.resolve(answer) : this.fail(cause ?? "")));
    const answered = new Promise((resolve, reject) => { this.waiting.push({ resolve, reject }); });
    this.worker.then((worker) => worker.postMessage({ route, request: JSON.stringify(request) }),
      (error) => this.fail(error.message));
    return accepted(JSON.parse(await answered));
  }
}

/** An engine, and what it was last told. */
class Player {
  variant = "";
  position = "";
  /** @type {(line: string) => void} */
  hear = () => {};

  /** @param {Promise<Library>} library */
  constructor(library) {
    this.engine = library.then(({ Engine }) => Engine.start((line) => this.hear(line)))
      .catch((error) => { throw failure(error.message); });
  }

  /** @param {string} commands */
  async send(commands) {
    (await this.engine).send(commands);
  }

  /**
   * @param {string} commands
   * @param {string} lastWord the first word of the line that ends the answer
   * @param {string[]} lines takes the answer as it comes
   * @returns {Promise<string[]>}
   */
  exchange(commands, lastWord, lines = []) {
    return new Promise((resolve, reject) => {
      this.hear = (line) => {
        lines.push(line);
        if (line.startsWith("info string error: ")) reject(failure(line.replace("info string error: ", "")));
        else if (line.startsWith(lastWord)) resolve(lines);
      };
      this.send(commands).catch(reject);
    });
  }

  /** @returns {Promise<EngineOffer>} */
  async offer() {
    const options = (await this.exchange("ugi", "ugiok")).join("\n");
    const [, strategy, ...choices] = /name Strategy .*/.exec(options)?.[0].split(/ default | var /) ?? [];
    const [usual, min, max] = /name Skill .*/.exec(options)?.[0].match(/\d+/g)?.map(Number) ?? [];
    this.usual = { strategy, skill: usual };
    return {
      name: engineName, timed: true, strategy: { choices, usual: strategy }, skill: { min, max, usual },
    };
  }

  /**
   * Tells it all but `go`, so that its clock does not run while it downloads a network.
   * @param {GameRequest & EngineRequest} request
   */
  async prepare({ variant, fen, moves, strategy, skill, lines = 3 }) {
    if (!this.usual) await this.offer();
    const position = `position ${fen ? `fen ${fen}` : "startpos"} moves ${moves}`.replace(/\s/g, " ");
    const goesOn = this.variant === variant && position.startsWith(this.position);
    const file = variant.startsWith(filePrefix) && variant.slice(filePrefix.length);
    const options = {
      ...this.variant !== variant &&
        (file ? { VariantFile: `data:,${encodeURIComponent(file)}` } : { Variant: variant }),
      ...!goesOn && { Seed: Math.floor(Math.random() * 2 ** 31) },
      Strategy: strategy ?? this.usual?.strategy, Skill: skill ?? this.usual?.skill, MultiPV: lines,
    };
    [this.variant, this.position] = [variant, position];
    const settings = Object.entries(options).map(([name, value]) => `setoption name ${name} value ${value}`);
    await this.exchange([...settings, goesOn ? "" : "uginewgame", position, "isready"].join("\n"), "readyok");
  }
}

/**
 * @param {URL} folder of the engine's files
 * @returns {GameSource}
 */
export function webAssembly(folder) {
  /** @type {() => Promise<Library>} */
  const library = () => import(new URL("tiaojia.js", folder).href);
  const rules = new Rules(library);
  /** @type {Player[]} */
  const idle = [];
  /** @type {Offers | undefined} */
  let offers;

  /**
   * @template T
   * @param {string} variant
   * @param {(player: Player) => Promise<T>} work
   */
  async function withPlayer(variant, work) {
    let player;
    while ((player = idle.pop()) && !["", variant].includes(player.variant)) player.send("quit");
    player ??= new Player(library());
    try {
      const result = await work(player);
      idle.push(player);
      return result;
    } catch (error) {
      player.send("quit").catch(() => {});
      throw error;
    }
  }

  /** @type {GameSource["think"]} */
  async function think(request, unwanted, onThought) {
    /** @type {string[]} */
    const output = [];
    const { movetime = 1000, among, variant } = request;
    const searched = withPlayer(variant, async (player) => {
      await player.prepare(request);
      if (unwanted.aborted) return;
      const stop = () => player.send("stop");
      unwanted.addEventListener("abort", stop);
      const go = `go movetime ${movetime}${among ? ` searchmoves ${among}` : ""}`;
      await player.exchange(go, "bestmove", output)
        .finally(() => unwanted.removeEventListener("abort", stop));
    }).then(() => true);
    for (let [done, told] = [false, 0]; !done;) {
      done = await Promise.race([searched, pause(millisecondsBetweenThoughts).then(() => false)]);
      unwanted.throwIfAborted();
      if (told === output.length) continue;
      told = output.length;
      await onThought(await rules.ask("thought", { ...request, output: output.join("\n") }));
    }
  }

  return {
    think,
    ask: async (route, request) =>
      ({ ...await rules.ask(route, request), ...route === "position" && { engines: [0] } }),
    offers: async () => offers ?? Promise.all([rules.ask("offers", {}), withPlayer("", (one) => one.offer())])
      .then(([variants, engine]) => offers = { ...variants, engines: [engine] }),
  };
}
