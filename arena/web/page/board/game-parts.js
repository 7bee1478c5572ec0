// What the views of a game have in common.

import { signed } from "../chart.js";
import { html, refill } from "../dom.js";
import { say } from "../text/language.js";
import { verdictClass } from "./board.js";

export const scoreTexts = { p1win: "1–0", p2win: "0–1", draw: "½–½", none: "" };

/** @param {Variant} variant */
export function variantTitle(variant) {
  return say.chineseName(variant.title) || variant.name;
}

/** @param {string} moves */
export function movesIn(moves) {
  return moves.split(" ").filter(Boolean);
}

/**
 * The moves of the last turn up to that frame: several if captures earned more.
 * @param {Frame[]} frames
 * @param {number} index
 */
export function turnUpTo(frames, index) {
  let first = index;
  while (first > 1 && frames[first - 2].side === frames[index - 1].side) --first;
  return frames.slice(first, index + 1).flatMap(({ move }) => move ? [move] : []);
}

/**
 * A move's true value, for the side that plays it.
 * @param {Value} value
 */
export function valueTag(value) {
  return html("span", { class: `value ${verdictClass(value)}`, title: say.value(value) },
    say.shortValue(value));
}

/** @param {Move} move */
export function moveText(move) {
  if (!move.path) return say.passed;
  return `${move.path[0]}${move.waves ? "×" : "–"}${move.path[move.path.length - 1]}` +
    (move.spared ? ` (${move.spared})` : "");
}

/**
 * @param {Result} result
 * @param {string} reason
 */
export function endingText(result, reason) {
  const [outcome = "", loser] = [say.outcomes[result], result === "p1win" ? "o" : "x"];
  const forfeit = result === "draw" ? undefined : say.forfeitBy(loser, reason);
  return say.ending(outcome, forfeit ?? say.reasons[reason] ?? "");
}

/**
 * Who wins with perfect play; nothing for a draw or without a value.
 * @param {Frame} frame
 */
export function trueWinner({ value, side }) {
  if (!value?.[0]) return undefined;
  return (value[0] > 0) === (side === "x") ? "x" : "o";
}

/** @param {Frame} frame */
export function pieceCount({ stones }) {
  return stones.replace(/\./g, "").length;
}

/** @param {Frame} frame */
export function truthText(frame) {
  return frame.value ? say.truth(trueWinner(frame), frame.value[1]) : "";
}

/**
 * @param {Opinion} opinion
 * @param {number} pliesSince it was given, by which a forced end has come nearer
 */
export function opinionText({ score, mate, depth }, pliesSince = 0) {
  if (mate !== undefined && pliesSince > 0 && Math.abs(mate) <= pliesSince) return "";
  const pieces = score !== undefined && signed(score / 100, 2);
  return [mate === undefined ? pieces : say.value([mate > 0 ? 1 : -1, Math.abs(mate) - pliesSince]),
    depth !== undefined && say.depth(depth)].filter(Boolean).join(" · ");
}

/** The bar above or below the board that stands for one player. */
export class Seat {
  element = html("div", { class: "seat" });

  /** @param {Side} side */
  constructor(side) {
    this.side = side;
  }

  /**
   * @param {string} name
   * @param {Frame} frame
   * @param {boolean} moving
   * @param {string} remark
   */
  show(name, frame, moving, remark) {
    this.element.classList.toggle("moving", moving);
    refill(this.element,
      html("span", { class: `disc ${this.side}`, role: "img", "aria-label": say.sides[this.side] }),
      html("b", {}, name), html("span", { class: "remark" }, remark),
      html("span", { class: "count" }, say.pieces(frame.stones.split(this.side).length - 1)));
  }
}

/**
 * The items of a list of moves. They are buttons if there is something to do with one. A move has the
 * ply of the position in which it is played, as in `audit`.
 * @param {Frame[]} frames
 * @param {(index: number) => void} [onChoose]
 */
export function moveItems(frames, onChoose) {
  return frames.slice(1).map(({ move, better, decisive }, index) => html("li", {},
    html(onChoose ? "button" : "span", {
      class: `move ${decisive ? "decisive" : better ? "error" : ""}`,
      tabindex: onChoose && -1, onclick: onChoose && (() => onChoose(index + 1)),
    }, html("small", {}, frames[index].ply), html("span", { class: `disc ${frames[index].side}` }),
    move && moveText(move), better && (decisive ? "??" : "?"))));
}

/**
 * Scrolls the list, and not the page.
 * @param {HTMLElement} list
 * @param {Element | null | undefined} item
 */
export function scrollToItem(list, item) {
  const scroll = () => {
    if (item instanceof HTMLElement) list.scrollTop = item.offsetTop - list.clientHeight / 2;
  };
  // A view that is still being built has no sizes yet.
  if (list.isConnected) scroll();
  else requestAnimationFrame(scroll);
}
