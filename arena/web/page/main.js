// Shows the view that the address names.

import { analysisView } from "./analysis.js";
import { archivedResults } from "./archive.js";
import { html, refill } from "./dom.js";
import { eventView } from "./event.js";
import { eventsView } from "./events.js";
import { say, switchLanguage } from "./language.js";
import { addressOf, currentAddress } from "./navigation.js";
import { playView } from "./play.js";
import { playerView } from "./player.js";
import { setupView } from "./position-editor.js";
import { failedView } from "./problem.js";
import { ratingListView } from "./rating-list.js";
import { replayView } from "./replay.js";
import { serverResults } from "./sources.js";

/** @typedef {(parameters: URLSearchParams, leaving: AbortSignal) => Promise<HTMLElement>} View */
/** @typedef {"play" | "analysis" | "results"} Tab */

const [archive, overview] = ["archive", "overview"].map((id) =>
  JSON.parse(document.getElementById(id)?.textContent ?? "null"));
const source = archive ? archivedResults(archive, overview) : serverResults;
const [header, main, footer] = document.body.children;
let visit = new AbortController();

/** @type {View} */
async function resultsView(parameters, leaving) {
  const event = parameters.get("event");
  if (event !== null) {
    return (parameters.has("game") ? replayView : eventView)(source, event, parameters, leaving);
  }
  const events = await source.events();
  if (source.live || events.length !== 1) return eventsView(source, events, leaving);
  return eventView(source, events[0].name, parameters, leaving);
}

/**
 * @param {string} name
 * @returns {[Tab, View]}
 */
function viewNamed(name) {
  if (name === "ratings") return ["results", (...given) => ratingListView(source, ...given)];
  if (name === "player") return ["results", (...given) => playerView(source, ...given)];
  if (name === "results" || !source.live) return ["results", resultsView];
  if (name === "analysis") return ["analysis", analysisView];
  return name === "setup" ? ["analysis", setupView] : ["play", playView];
}

/** @param {Tab} current */
function showHeader(current) {
  /** @type {Tab[]} */
  const tabs = source.live ? ["play", "analysis", "results"] : ["results"];
  refill(header,
    html("span", { class: "brand" },
      html("span", { class: "seal", lang: "zh" }, say.chineseName("挑夾")), html("b", {}, "Tiaojia")),
    html("nav", {}, tabs.map((tab) => html("a", {
      href: addressOf(tab), "data-key": tab, "aria-current": tab === current && "page",
    }, source.live ? say[tab] : say.report))),
    html("button", {
      class: "language", "data-key": "language", onclick: () => { switchLanguage(); showView(); },
    }, say.otherLanguage));
}

async function showView() {
  visit.abort();
  visit = new AbortController();
  const leaving = visit.signal;
  const { view: name, parameters } = currentAddress();
  const [tab, view] = viewNamed(name);
  document.documentElement.lang = say.language;
  document.title = `Tiaojia · ${parameters.get("name") ?? parameters.get("event") ?? say[tab]}`;
  showHeader(tab);
  refill(footer, overview && say.reportMade(new Date(overview.made)));
  const content = await view(parameters, leaving).catch((error) => failedView(error, tab, showView));
  if (!leaving.aborted) refill(main, content);
}

addEventListener("hashchange", () => showView().then(() => scrollTo(0, 0)));
showView();
