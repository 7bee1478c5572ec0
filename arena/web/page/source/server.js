// What the page asks of the server.

import { pause } from "../dom.js";
import { say } from "../text/language.js";
import { RefusalError, accepted } from "./refusal.js";

const busyStatus = 503;

/** @returns {never} */
function noAnswer() {
  throw new RefusalError({ error: say.noServer, status: 0 });
}

/**
 * @param {string} route
 * @param {Record<string, string | number>} parameters
 */
async function get(route, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).map(([name, value]) => [name, String(value)]));
  return accepted(await fetch(`api/${route}?${query}`).then((answer) => answer.json()).catch(noAnswer));
}

/**
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
function send(route, request, signal) {
  return fetch(`api/${route}`, {
    method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(request), signal,
  });
}

/**
 * @param {string} route
 * @param {object} request
 */
async function post(route, request) {
  return accepted(await send(route, request).then((answer) => answer.json()).catch(noAnswer));
}

/**
 * Waits its turn while every engine is busy.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} unwanted
 */
async function whenFree(attempt, unwanted) {
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof RefusalError) || error.status !== busyStatus) throw error;
      await pause(300);
      unwanted.throwIfAborted();
    }
  }
}

/**
 * @param {GameRequest & EngineRequest} request
 * @param {AbortSignal} unwanted hanging up is what stops the engine
 * @param {(thought: Thought) => unknown} onThought
 */
async function followAnalysis(request, unwanted, onThought) {
  const { body } = await send("analysis", request, unwanted).catch(noAnswer);
  const reader = (body ?? noAnswer()).getReader();
  const decoder = new TextDecoder();
  for (let rest = "", finished = false; ;) {
    const { value, done } = await reader.read().catch(noAnswer);
    if (done && finished) return;
    const lines = (rest + (done ? "\n" : decoder.decode(value, { stream: true }))).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines.filter(Boolean)) {
      const thought = accepted(JSON.parse(line));
      finished = thought.done;
      await onThought(thought);
    }
    if (done) noAnswer();
  }
}

/** @type {GameSource} */
export const server = {
  offers: () => get("offers"),
  ask: post,
  think: (request, unwanted, onThought) =>
    whenFree(() => followAnalysis(request, unwanted, onThought), unwanted),
};

/** @type {ResultSource} */
export const serverResults = {
  live: true,
  events: () => get("events"),
  progress: (event) => get("progress", { event }),
  standings: (event) => get("standings", { event }),
  ratings: () => get("ratings"),
  player: (name) => get("player", { name }),
  stats: (name, event) => get("stats", { name, event }),
  games: (event, query) => get("games", { event, ...query }),
  game: (event, number) => get("game", { event, number }),
};
