// Shows the view that the address names.

import { analysisView } from "./analysis/analysis.js";
import { setupView } from "./analysis/position-editor.js";
import { html, refill } from "./dom.js";
import { mapView } from "./map/map.js";
import { addressOf, currentAddress } from "./navigation.js";
import { playView } from "./play/play.js";
import { failedView } from "./problem.js";
import { archivedResults } from "./results/archive.js";
import { eventView } from "./results/event.js";
import { eventsView } from "./results/events.js";
import { playerView } from "./results/player.js";
import { ratingListView } from "./results/rating-list.js";
import { replayView } from "./results/replay.js";
import { isStaticSite } from "./source/referee.js";
import { serverResults } from "./source/server.js";
import { say, switchLanguage } from "./text/language.js";

/** @typedef {(parameters: URLSearchParams, leaving: AbortSignal) => Promise<HTMLElement>} View */
/** @typedef {"play" | "analysis" | "map" | "results"} Tab */

const [archive, overview] = ["archive", "overview"].map((id) =>
  JSON.parse(document.getElementById(id)?.textContent ?? "null"));
const source = archive ? archivedResults(archive, overview) : serverResults;
/** @type {Tab[]} */
const tabs = archive ? ["results"] : ["play", "analysis", "map"];
if (!archive && !isStaticSite) tabs.push("results");
const [header, main, footer] = /** @type {HTMLElement[]} */ ([...document.body.children]);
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
  if (tabs.includes("results")) {
    if (name === "ratings") return ["results", (...given) => ratingListView(source, ...given)];
    if (name === "player") return ["results", (...given) => playerView(source, ...given)];
    if (name === "results" || archive) return ["results", resultsView];
  }
  if (name === "map") return ["map", mapView];
  if (name === "analysis") return ["analysis", analysisView];
  return name === "setup" ? ["analysis", setupView] : ["play", playView];
}

/** @param {Tab} current */
function showHeader(current) {
  refill(header,
    html("span", { class: "brand" },
      html("span", { class: "seal", lang: "zh" }, say.chineseName("挑夾")), html("b", {}, "Tiaojia")),
    html("nav", {}, tabs.map((tab) => html("a", {
      href: addressOf(tab), "data-key": tab, "aria-current": tab === current && "page",
    }, archive ? say.report : say.tabs[tab]))),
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
  document.title = `Tiaojia · ${parameters.get("name") ?? parameters.get("event") ?? say.tabs[tab]}`;
  showHeader(tab);
  if (!main.hasChildNodes()) refill(main, html("p", { class: "note loading" }, say.loading));
  refill(footer, overview && say.reportMade(new Date(overview.made)));
  const content = await view(parameters, leaving).catch((error) => failedView(error, tab, showView));
  if (leaving.aborted) return;
  const hadFocus = main.contains(document.activeElement);
  refill(main, content);
  if (hadFocus && !main.contains(document.activeElement)) main.focus({ preventScroll: true });
}

/** A view marks the part that its address is about, if that is not its top. */
async function goToView() {
  await showView();
  scrollTo(0, 0);
  main.querySelector("[data-addressed]")?.scrollIntoView();
}

history.scrollRestoration = "manual";
addEventListener("hashchange", goToView);
goToView();
