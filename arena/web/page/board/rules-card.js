// A variant's rules in words and pictures.

import { html } from "../dom.js";
import { say } from "../text/language.js";
import { patternPicture } from "./drawing.js";
import { variantTitle } from "./game-parts.js";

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
 * @param {Variant} variant
 * @param {string} points two of them
 */
function areJoined({ lines }, points) {
  return lines.some((line) => points.split(" ").every((point) => line.includes(point)));
}

/**
 * Puts the variant's switches into words. On a narrow screen the card is one line above the board,
 * until it is opened.
 * @param {Variant} variant
 * @param {boolean} open
 */
export function rulesCard(variant, open = matchMedia("(min-width: 860px)").matches) {
  const words = say.rules;
  const captures = variant.captures.length > 0;
  const sentences = [
    ...variant.marks.map(({ between, label }) => !areJoined(variant, between) &&
      words.gap(label, between.split(" "))),
    ...variant.arcs.map((arc) => words.arc(arc.split(" "))),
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
  return html("details", { class: "card rules", open },
    html("summary", {}, html("h2", {}, words.title),
      html("h3", {}, variantTitle(variant), " ", variant.title && html("small", {}, variant.name))),
    html("p", { class: "note" }, [
      say.region(variant.region),
      variant.aliases.length > 0 && words.aliases(variant.aliases.map(say.chineseName)),
    ].filter(Boolean).join(" · ")),
    html("ul", {},
      html("li", {}, variant.move === "step" ? words.step : words.slide),
      variant.captures.map((kind) => patternRule(variant, kind)),
      sentences.map((sentence) => sentence ? html("li", {}, sentence) : null)));
}
