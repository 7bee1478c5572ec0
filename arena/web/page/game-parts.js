// What the play view and the replay have in common.

import { signed } from "./chart.js";
import { card, html, refill } from "./dom.js";
import { patternPicture } from "./drawing.js";
import { say } from "./language.js";

export const scoreTexts = { p1win: "1–0", p2win: "0–1", draw: "½–½", none: "" };

/** @param {Variant} variant */
export function variantTitle(variant) {
  return say.chineseName(variant.title) || variant.name;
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
  return say.ending(say.outcomes[result] ?? "", say.reasons[reason] ?? "");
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
export function truthText(frame) {
  return frame.value ? say.truth(trueWinner(frame), frame.value[1]) : "";
}

/** @param {Opinion} opinion */
export function opinionText({ score, mate, depth }) {
  const pieces = score !== undefined && signed(score / 100, 2);
  return [mate === undefined ? pieces : say.value([mate > 0 ? 1 : -1, Math.abs(mate)]),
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
 * The items of a list of moves. They are buttons if there is something to do with one.
 * @param {Frame[]} frames
 * @param {(ply: number) => void} [onChoose]
 */
export function moveItems(frames, onChoose) {
  return frames.slice(1).map(({ move, better, decisive }, index) => html("li", {},
    html(onChoose ? "button" : "span", {
      class: `move ${decisive ? "decisive" : better ? "error" : ""}`,
      tabindex: onChoose && -1, onclick: onChoose && (() => onChoose(index + 1)),
    }, html("small", {}, index + 1), html("span", { class: `disc ${frames[index].side}` }),
    move && moveText(move), better && (decisive ? "??" : "?"))));
}

/**
 * Scrolls the list, and not the page.
 * @param {HTMLElement} list
 * @param {Element | null | undefined} item
 */
export function scrollToItem(list, item) {
  if (item instanceof HTMLElement) list.scrollTop = item.offsetTop - list.clientHeight / 2;
}

/** @type {Record<string, string[]>} before and after, with a dot where Black arrives */
const patternExamples = { flank: ["xo.", "xx."], carry: ["o.o", "x.x"], push: [".xo", ".xx"] };

/**
 * @param {Variant} variant
 * @param {string} kind
 */
function patternRule(variant, kind) {
  const [[before, converted], [name, text]] = [patternExamples[kind], say.rules.patterns[kind]];
  const after = variant.captured === "convert" ? converted : before.replace(/o/g, "-");
  return html("li", { class: "illustrated" },
    html("b", {}, name), " ", text, patternPicture(before, after));
}

/**
 * Puts the variant's switches into words.
 * @param {Variant} variant
 */
export function rulesCard(variant) {
  const words = say.rules;
  const captures = variant.captures.length > 0;
  const sentences = [
    captures && (variant.captured === "convert" ? words.convert : words.remove),
    captures && words.clear[variant.clear],
    captures && variant.chain && words.chain,
    variant.captures.includes("carry") && !variant.carry_last_two && words.noCarryOfTwo,
    captures && variant.spare_last && words.spareLast,
    captures && variant.extra_turn && words.extraTurn,
    variant.leap_from.length > 0 && words.leap(variant.leap_from, variant.leap_line),
    variant.guarded.length > 0 && words.guarded(variant.guarded),
    !variant.first_move_block && words.firstMove,
    captures && !variant.spare_last ? words.winByEither : words.winByBlock,
    variant.traps.length > 0 && words.traps(variant.traps),
    words.draw(variant.ply_limit),
  ];
  return card(words.title, { class: "rules" },
    html("h3", {}, variantTitle(variant), " ", html("small", {}, variant.name)),
    html("p", { class: "note" }, [
      say.region(variant.region),
      variant.aliases.length > 0 && words.aliases(variant.aliases.map(say.chineseName)),
    ].filter(Boolean).join(" · ")),
    html("ul", {},
      html("li", {}, variant.move === "step" ? words.step : words.slide),
      variant.captures.map((kind) => patternRule(variant, kind)),
      sentences.map((sentence) => sentence ? html("li", {}, sentence) : null)));
}
