// An exam: its scores, what changed since earlier checkpoints, and the wrong answers.

import { readFen } from "../board/fen.js";
import { card, dropDown, html, refill } from "../dom.js";
import { thumbnails } from "../map/thumbnail.js";
import { addressOf, noteAddress } from "../navigation.js";
import { say } from "../text/language.js";
import { wrappingName } from "./names.js";

const answersPerPage = 24;
/** A report has no engine, so its links lead to where `serve` listens by default. */
const usualServer = "http://127.0.0.1:8642/";

/** @param {number} share */
function percent(share) {
  return `${(100 * share).toFixed(1)}%`;
}

/** @type {(share: number, error: number, sign?: string) => HTMLElement[]} */
const withError = (share, error, sign = "") =>
  [html("b", {}, sign, percent(share)), html("small", {}, ` ± ${(100 * error).toFixed(1)}`)];

/** @param {ExamMark} mark */
function excessPlies({ plies = 0, perfect_plies: perfect }) {
  return perfect ? html("small", {}, ` +${Math.round(100 * (plies - perfect) / perfect)}%`) : null;
}

/**
 * @param {string} name
 * @param {string[]} headings
 * @param {(Node | string | number | null)[][][]} rows each starts with a name
 */
function examTable(name, headings, rows) {
  /** @param {number} column */
  const kind = (column) => ({ class: column === 0 ? "name" : "figure" });
  return html("div", { class: "scroller" }, html("table", { class: `breakdown ${name}` },
    html("thead", {}, html("tr", {}, headings.map((text, column) => html("th", kind(column), text)))),
    html("tbody", {}, rows.map((cells) => html("tr", {},
      cells.map((cell, column) => html(column === 0 ? "th" : "td", kind(column), cell)))))));
}

/** @param {ExamResult[]} results */
function scoreTable(results) {
  const kinds = [...new Set(results.flatMap((result) =>
    (result.kinds ?? []).filter(({ group }) => group !== "balance").map(({ kind }) => kind)))];
  const words = say.exam;
  return examTable("scores", [words.player, words.positions, words.score, ...kinds.map(words.kind)],
    [...results].sort((one, other) => other.score - one.score).map((result) => [
      wrappingName(result.name), [result.positions],
      [...withError(result.score, result.error95), excessPlies(result)],
      ...kinds.map((kind) => result.kinds?.filter((mark) => mark.kind === kind)
        .flatMap((mark) => [`${Math.round(100 * mark.score)}%`, excessPlies(mark)]) ?? []),
    ]));
}

/** @param {ExamResult[]} results */
function safetyTable(results) {
  const words = say.exam;
  return examTable("safety", [words.player, words.positions, words.as("x"), words.as("o"), words.varies],
    results.map(({ name, positions, sides = [], varied = 0, repeated = 0 }) => [
      wrappingName(name), [positions],
      ...sides.map(({ state, safe_plies: plies }) => [words.safety(state, plies ?? 0)]),
      [words.varied(varied, repeated)],
    ]));
}

/** @param {ExamChange[]} changes */
function changeTable(changes) {
  const words = say.exam;
  return examTable("changes", [words.player, words.earlier, words.lead, words.gained, words.lost],
    changes.map(({ player, other, difference, error95, gained, lost }) => [
      wrappingName(player), [other], withError(difference, error95, difference > 0 ? "+" : ""),
      [gained.length], [lost.length],
    ]));
}

/** @param {string} text such as "loss 22" */
function valueText(text) {
  const [verdict, plies = "0"] = text.split(" ");
  return say.value([["loss", "draw", "win"].indexOf(verdict) - 1, Number(plies)]);
}

/** @param {ExamAnswer} answer */
function answerLines({ move, value, fault, ending = "", side, plies, best_value: best, right_moves: right }) {
  const words = say.exam;
  const rule = !fault && say.reasons[ending];
  return [
    fault ? say.reasons[fault] : move && value && words.played(move, valueText(value), rule || ""),
    side && words.as(side), plies !== undefined && words.after(plies),
    best && words.best(right?.slice(0, 3).join(" ") ?? "", valueText(best)),
  ].filter(Boolean);
}

/** @type {(named: { name: string }[]) => [string, string][]} */
const namesOf = (named) => named.map(({ name }) => [name, name]);

export class ExamCards {
  element = html("div", { class: "stack exam" });
  shown = answersPerPage;

  /**
   * @param {string} event
   * @param {URLSearchParams} parameters
   * @param {boolean} live whether this page has an analysis
   */
  constructor(event, parameters, live) {
    this.event = event;
    this.server = live ? "" : usualServer;
    this.choice = Object.fromEntries(
      ["variant", "player", "changed"].map((key) => [key, parameters.get(key) ?? ""]));
  }

  /** @param {Exam} exam */
  show(exam) {
    const variant = exam.variants.find(({ name }) => name === this.choice.variant) ?? exam.variants[0];
    const results = exam.results.filter((result) => result.variant === variant.name);
    const changes = exam.changes.filter((change) => change.variant === variant.name);
    const words = say.exam;
    refill(this.element,
      card(words.tasks[exam.task], {},
        exam.variants.length > 1 && html("div", { class: "filters" },
          this.chooser(exam, "variant", words.variant, namesOf(exam.variants), variant.name)),
        results.length === 0 ? html("p", {}, words.noResults) :
          (exam.task === "exploit" ? safetyTable : scoreTable)(results),
        html("p", { class: "note" }, words.notes[exam.task])),
      changes.length > 0 && card(words.changes, {}, changeTable(changes)),
      results.length > 0 && this.answersCard(exam, variant, results, changes));
  }

  /**
   * @param {Exam} exam
   * @param {string} key
   * @param {string} label
   * @param {[string, string][]} choices
   * @param {string} chosen
   */
  chooser(exam, key, label, choices, chosen) {
    return dropDown(key, label, choices, chosen, (value) => {
      this.choice = { ...this.choice, changed: "", [key]: value };
      this.shown = answersPerPage;
      noteAddress(addressOf("results", { event: this.event, ...this.choice }));
      this.show(exam);
    });
  }

  /**
   * @param {Exam} exam
   * @param {ExamVariant} variant
   * @param {ExamResult[]} results
   * @param {ExamChange[]} changes
   */
  answersCard(exam, variant, results, changes) {
    const words = say.exam;
    const result = results.find(({ name }) => name === this.choice.player) ?? results[results.length - 1];
    const wrong = result.lines ?? result.answers ?? [];
    const lists = [{ key: "", title: words.allWrong, answers: wrong },
      ...changes.filter(({ player }) => player === result.name).flatMap(({ other, gained, lost }) => [
        { key: `lost ${other}`, title: words.lostSince(other),
          answers: wrong.filter(({ fen = "" }) => lost.includes(fen)) },
        { key: `gained ${other}`, title: words.gainedSince(other), answers: gained.map((fen) => ({ fen })) },
      ])];
    const { key, answers } = lists.find((list) => list.key === this.choice.changed) ?? lists[0];
    const draw = thumbnails(variant.rules);
    const showMore = () => {
      this.shown += answersPerPage;
      this.show(exam);
    };
    return card(exam.task === "exploit" ? words.lines : words.wrong, {},
      html("div", { class: "filters" },
        this.chooser(exam, "player", words.player, namesOf(results), result.name),
        lists.length > 1 &&
          this.chooser(exam, "changed", words.positions, lists.map((list) => [list.key, list.title]), key)),
      html("ol", { class: "answers" },
        answers.slice(0, this.shown).map((answer) => html("li", {}, this.answerLink(variant, draw, answer)))),
      answers.length > this.shown &&
        html("button", { name: "more", "data-key": "more", onclick: showMore }, words.more),
      html("p", { class: "note" },
        words.count(answers.length), answers.length > 0 && this.server && words.needsServer));
  }

  /**
   * Opens the analysis where the player was last asked, with its move to come.
   * @param {ExamVariant} variant
   * @param {(stones: string) => SVGElement} draw
   * @param {ExamAnswer} answer
   */
  answerLink({ label, rules }, draw, answer) {
    const { fen = "", last_fen: asked = fen } = answer;
    const [moves, ply] = [answer.moves ?? answer.move ?? "", asked.split(" ")[2]];
    const href = this.server + addressOf("analysis", { variant: `stored/${label}`, fen, moves, ply });
    const position = readFen(rules, asked);
    return html("a", { href, "data-key": href, title: asked },
      html("span", { class: "thumbnail draw" }, position && draw(position.stones)),
      html("span", {}, [...answerLines(answer), position && say.toMove(position.side)]
        .map((line, index) => html(index === 0 ? "b" : "small", {}, line))));
  }
}
