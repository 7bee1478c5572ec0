// A stored game, move by move.

import { endingText, scoreTexts, variantTitle } from "../board/game-parts.js";
import { lossNote } from "../board/loss-note.js";
import { rulesCard } from "../board/rules-card.js";
import { playersCurves, scoreGraph } from "../board/score-graph.js";
import { Sharing } from "../board/sharing.js";
import { Walk, addressedIndex } from "../board/walk.js";
import { card, html, refill } from "../dom.js";
import { addressOf, noteAddressSoon } from "../navigation.js";
import { Problem, withErrorOutput } from "../problem.js";
import { RefusalError } from "../source/refusal.js";
import { say } from "../text/language.js";
import { gameQueryOf, gamesAddress, gamesPerPage } from "./game-query.js";
import { playerLink } from "./names.js";

/**
 * The stored rules go by their label, since other rules may have the same name.
 * @param {StoredGame} game
 * @param {number} index
 */
function onwardLinks({ variant: label, opening, frames, p1, p2, result, reason }, index) {
  const game = { variant: `stored/${label}`, fen: opening };
  const moves = frames.slice(1).map(({ move }) => move?.text);
  const { ply, side } = frames[index];
  return [
    html("a", {
      class: "analyse", "data-key": "analyse",
      href: addressOf("analysis", { ...game, moves: moves.join(" "), ply, p1, p2, result, reason }),
    }, say.analyse),
    html("a", {
      class: "play-on", "data-key": "play-on",
      href: addressOf("play", { ...game, moves: moves.slice(0, index).join(" "), sides: side }),
    }, say.playFromHere),
  ];
}

/**
 * @param {string} event
 * @param {GameQuery} query
 * @param {GamePage} page
 */
function neighbours(event, query, { place, previous, next, total, played }) {
  /** @type {(rel: string, text: string, game: number | undefined) => HTMLElement} */
  const link = (rel, text, game) => html("a", {
    class: "button", rel, "data-key": rel, "aria-disabled": String(game === undefined),
    href: game !== undefined && gamesAddress(event, query, { game }),
  }, text);
  const filter = [query.player, query.opponent && say.against(query.opponent), query.variant,
    query.outcome && say.outcomeFilter(query.outcome, query.player !== ""), say.reasons[query.ending]];
  const partial = played !== undefined && played > total;
  return place !== undefined && html("div", { class: "neighbours" },
    html("span", { class: "note" },
      [...filter, say.placeAmong(place + 1, total, partial)].filter(Boolean).join(" · ")),
    link("prev", say.previousGame, previous), link("next", say.nextGame, next));
}

/**
 * @param {string} event
 * @param {StoredGame} game
 * @param {GameQuery} query
 * @param {GamePage} page
 */
function heading(event, game, query, page) {
  const offset = Math.floor((page.place ?? 0) / gamesPerPage) * gamesPerPage;
  const [cause, output] = withErrorOutput(game.detail);
  const problem = new Problem();
  if (game.problem) problem.show(new RefusalError({ error: game.problem, status: 500, kind: "stored-game" }));
  return html("div", { class: "game-heading" },
    html("div", { class: "heading" },
      html("h1", {}, html("a", { href: gamesAddress(event, { ...query, offset }, { list: 1 }) }, event),
        " / ", say.gameNumber(game.number)),
      neighbours(event, query, page)),
    html("p", { class: "note facts" }, playerLink(game.p1, event), " – ", playerLink(game.p2, event), [
      "", game.rules?.title ? `${variantTitle(game.rules)} ${game.variant}` : game.variant,
      game.rules ? endingText(game.result, game.reason).slice(0, -1) : scoreTexts[game.result],
      ...game.rules || !game.reason ? [] : [say.reasons[game.reason]], ...cause ? [cause] : [],
    ].join(" · ")),
    output && html("details", { class: "output" }, html("summary", {}, say.errorOutput), output),
    problem.element);
}

/**
 * @param {ResultSource} source
 * @param {string} event
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function replayView(source, event, parameters, leaving) {
  const number = Number(parameters.get("game"));
  const query = { ...gameQueryOf(parameters), offset: 0 };
  const [game, page] = await Promise.all(
    [source.game(event, number), source.games(event, { ...query, limit: 0, around: number })]);
  leaving.throwIfAborted();
  const { rules, frames } = game;
  if (!rules) {
    return html("div", { class: "results" }, heading(event, game, query, page),
      card(say.moves, {},
        game.opening !== "" && html("p", { class: "note opening" }, say.fromOpening(game.opening)),
        game.starter !== undefined && html("p", { class: "note starter" }, say.movesFirst(game.starter)),
        html("p", { class: "move-text" }, game.moves),
        html("p", { class: "note" }, say.unknownRules)));
  }
  const sharing = new Sharing();
  const graph = scoreGraph(frames, playersCurves(game), (index) => walk.jump(index));
  /** @type {Walk} */
  const walk = new Walk({ rules, names: [game.p1, game.p2] }, async (index, shown) => {
    const address = gamesAddress(event, query, { game: number, ply: index > 0 ? frames[index].ply : "" });
    noteAddressSoon(address);
    sharing.show(rules, frames, index, address);
    graph?.moveCursor(index);
    refill(walk.links, source.live && onwardLinks(game, index));
    await shown;
    if (walk.index === index) walk.board.pointAlong(frames[index].better);
  }, leaving);
  walk.load(game, addressedIndex(frames, parameters, 0));
  return html("div", { class: "game-view replay" }, heading(event, game, query, page),
    html("div", { class: "rules-place" }, rulesCard(rules)), walk.stage,
    html("div", { class: "side" }, lossNote(game, (index) => walk.jump(index)),
      graph && card(say.scores, {}, graph.element), card(say.moves, {}, walk.moveList),
      card(say.share, {}, sharing.element)));
}
