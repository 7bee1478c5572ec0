// Shows the view that the address names.

import { html, refill } from "./dom.js";
import { eventView } from "./event.js";
import { eventsView } from "./events.js";
import { say, switchLanguage } from "./language.js";
import { addressOf, currentAddress, messageOf } from "./navigation.js";
import { playView } from "./play.js";
import { replayView } from "./replay.js";
import { archivedResults, serverResults } from "./sources.js";

const archive = document.getElementById("archive")?.textContent;
const source = archive ? archivedResults(JSON.parse(archive)) : serverResults;
const [header, main] = document.body.children;
let visit = new AbortController();

/** @param {boolean} playing */
function showHeader(playing) {
  /** @type {(view: string, text: string, current: boolean) => HTMLElement} */
  const tab = (view, text, current) =>
    html("a", { href: addressOf(view), "data-key": view, "aria-current": current && "page" }, text);
  refill(header,
    html("span", { class: "brand" },
      html("span", { class: "seal", lang: "zh" }, say.chineseName("挑夾")), html("b", {}, "Tiaojia")),
    html("nav", {}, source.live && tab("play", say.play, playing),
      tab("results", source.live ? say.results : say.report, !playing)),
    html("button", {
      class: "language", "data-key": "language", onclick: () => { switchLanguage(); showView(); },
    }, say.otherLanguage));
}

/**
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
async function resultsView(parameters, leaving) {
  const event = parameters.get("event");
  if (event !== null) {
    return (parameters.has("game") ? replayView : eventView)(source, event, parameters, leaving);
  }
  const events = await source.events();
  if (source.live || events.length !== 1) return eventsView(source, events, leaving);
  return eventView(source, events[0].name, parameters, leaving);
}

async function showView() {
  visit.abort();
  visit = new AbortController();
  const leaving = visit.signal;
  const { view, parameters } = currentAddress();
  const playing = source.live && view !== "results";
  document.documentElement.lang = say.language;
  document.title = `Tiaojia · ${playing ? say.play : parameters.get("event") ?? say.results}`;
  showHeader(playing);
  const content = await (playing ? playView : resultsView)(parameters, leaving).catch((error) =>
    html("p", { class: "problem", role: "alert" }, messageOf(error), " ",
      html("button", { onclick: showView }, say.retry)));
  if (!leaving.aborted) refill(main, content);
}

addEventListener("hashchange", () => showView().then(() => scrollTo(0, 0)));
showView();
