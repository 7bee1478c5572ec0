// Copies a position, a game or a link, and takes a pasted one.

import { html, pause } from "../dom.js";
import { addressOf } from "../navigation.js";
import { Problem } from "../problem.js";
import { referee } from "../source/referee.js";
import { say } from "../text/language.js";
import { fenOf } from "./fen.js";

/** @param {"fen" | "moves" | "link"} name */
function copyField(name) {
  const text = html("input", { type: "text", name, readonly: true, "aria-label": say.shared[name] });
  const button = html("button", { name: `copy-${name}`, onclick: async () => {
    text.select();
    // A page that is not opened as localhost is refused the clipboard, though not the older command.
    const copied = await navigator.clipboard?.writeText(text.value).then(() => true, () => false) ||
      document.execCommand("copy");
    button.textContent = copied ? say.copied : say.copyByHand;
    await pause(1500);
    button.textContent = say.copy;
  } }, say.copy);
  return { text, element: html("div", { class: "copy" }, html("span", {}, say.shared[name]), text, button) };
}

export class Sharing {
  fields = [copyField("fen"), copyField("moves"), copyField("link")];
  element = html("div", { class: "sharing" }, this.fields.map(({ element }) => element));

  /**
   * @param {Variant} rules
   * @param {Frame[]} frames
   * @param {number} index
   * @param {string} address
   */
  show(rules, frames, index, address) {
    const [fen, moves, link] = this.fields.map(({ text }) => text);
    const opening = fenOf(rules, frames[0]);
    fen.value = fenOf(rules, frames[index]);
    // Moves mean nothing without their opening.
    moves.value = (opening === rules.start ? "" : `fen ${opening} moves `) +
      frames.slice(1).map(({ move }) => move?.text).join(" ");
    link.value = location.href.split("#")[0] + address;
  }
}

/** The server takes 64 KiB, which holds any one game. */
const maxPastedBytes = 60_000;
/** What is in the box, which outlasts a change of variant or language. */
let draft = "";

/**
 * @param {string} variant
 * @param {string} text
 */
async function addressOfPasted(variant, text) {
  const link = /^\S*#(play|analysis|setup|map|results)(\?\S*)$/.exec(text.trim());
  if (link) return `#${link[1] === "results" ? "results" : "analysis"}${link[2]}`;
  if (new Blob([JSON.stringify(text)]).size > maxPastedBytes) throw new Error(say.pasteOneGame);
  return addressOf("analysis", { ...await referee.read(variant, text) });
}

/** @param {string} variant for a text that names none */
export function pasteForm(variant) {
  const problem = new Problem();
  /** @type {HTMLTextAreaElement} */
  const text = html("textarea", {
    name: "pasted", rows: 2, placeholder: say.pasteHelp, "aria-label": say.pasteHelp, spellcheck: "false",
    oninput: () => { draft = text.value; },
  }, draft);
  const open = async () => {
    problem.clear();
    try {
      location.hash = await addressOfPasted(variant, text.value);
      draft = "";
    } catch (error) {
      problem.show(error, open);
    }
  };
  return html("div", { class: "paste" }, text, html("button", { name: "open", onclick: open }, say.open),
    problem.element);
}
