// The list of events.

import { html, refill } from "../dom.js";
import { handsOff, keepFresh } from "../freshness.js";
import { addressOf } from "../navigation.js";
import { Problem } from "../problem.js";
import { say } from "../text/language.js";

const firstRun = "tiaojia-arena run -engine cmd=tiaojia name=search \\\n" +
  "  -engine cmd=tiaojia name=greedy option.Strategy=greedy \\\n  -each tc=1+0.01 -rounds 10";

/**
 * The heading of the two views that go across events.
 * @param {"results" | "ratings"} current
 */
export function overviewTabs(current) {
  return html("nav", { class: "tabs" }, [["results", say.events], ["ratings", say.ratingList]].map(
    ([view, text]) => view === current ? html("h1", {}, text) : html("a", { href: addressOf(view) }, text)));
}

/** @param {Progress} event */
export function stateTags({ state, verdict, exam }) {
  return html("span", { class: "tags" },
    exam && html("span", { class: "tag" }, say.exam.tasks[exam]),
    verdict !== undefined && html("span", { class: `tag ${verdict}` }, say.verdict(verdict)),
    html("span", { class: `tag ${state}` }, say.states[state]));
}

/**
 * @param {Progress} event
 * @param {string} [format]
 */
export function progressLines({ games, planned, players, variants, created, state, exam }, format = "") {
  const goal = state === "finished" ? games : planned;
  const date = new Date(created);
  const facts = [
    players.length > 2 && format,
    players.length > 4 ? say.playerCount(players.length) : players.join(", "),
    variants.length > 3 ? say.variantCount(variants.length) : variants.join(", "),
    !isNaN(date.getTime()) && say.moment(date),
  ];
  return [
    html("p", { class: "note" },
      html("b", { class: "game-count" }, (exam ? say.exam : say).progress(games, goal)),
      facts.filter(Boolean).flatMap((fact) => [" · ", html("span", { class: "fact" }, fact)])),
    goal > games && html("progress", { value: games, max: goal, "aria-label": say.games }),
  ];
}

/** @param {Progress} event */
function eventCard(event) {
  return html("li", {}, html("a", {
    class: "card event-link", href: addressOf("results", { event: event.name }), "data-key": event.name,
  }, html("div", { class: "heading" }, html("h2", {}, event.name), stateTags(event)),
  progressLines(event)));
}

/**
 * @param {ResultSource} source
 * @param {Progress[]} events
 * @param {AbortSignal} leaving
 */
export function eventsView(source, events, leaving) {
  const [list, problem] = [html("ul", { class: "events" }), new Problem()];
  let shown = "";
  /** @param {Progress[]} fresh */
  const show = (fresh) => {
    if (shown === JSON.stringify(fresh)) return;
    shown = JSON.stringify(fresh);
    refill(list, [...fresh].reverse().map(eventCard), fresh.length === 0 &&
      html("li", { class: "card" }, html("p", {}, say.noEvents), html("pre", {}, firstRun)));
  };
  show(events);
  if (source.live) {
    keepFresh(leaving, problem, async () => {
      const fresh = await source.events();
      await handsOff();
      show(fresh);
    });
  }
  return html("div", { class: "results" }, overviewTabs("results"), problem.element, list);
}
