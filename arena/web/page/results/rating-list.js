// The rating list across all events.

import { html, refill } from "../dom.js";
import { handsOff, keepFresh } from "../freshness.js";
import { addressOf, noteAddress } from "../navigation.js";
import { Problem } from "../problem.js";
import { say } from "../text/language.js";
import { overviewTabs } from "./events.js";
import { RatingCards, listOf } from "./rating-cards.js";

/**
 * @param {ResultSource} source
 * @param {URLSearchParams} parameters
 * @param {AbortSignal} leaving
 */
export async function ratingListView(source, parameters, leaving) {
  const events = await source.events();
  const variants = events.flatMap((event) => event.exam ? [] : event.variants).sort();
  const cards = new RatingCards("", variants, parameters.get("variant") ?? "", {
    onVariant: (variant) => {
      noteAddress(addressOf("ratings", { variant }));
      showBasis();
    },
    onPairing: (name) => { location.hash = addressOf("player", { name }); },
  });
  const [basis, problem] = [html("p", { class: "note" }), new Problem()];
  const body = html("div", { class: "stack" }, cards.elements);
  let shown = "";
  /** @type {Rated | undefined} */
  let latest;
  const showBasis = () => {
    const list = latest && listOf(latest.ratings, cards.variant);
    refill(basis, list ? say.listBasis(list.games, list.players.length) : say.noGames);
  };
  /** @type {(fresh: Progress[], rated: Rated | undefined) => void} */
  const draw = (fresh, rated) => {
    shown = JSON.stringify(fresh);
    latest = rated;
    showBasis();
    body.hidden = !rated;
    if (rated) cards.show(rated);
  };
  /** @param {Progress[]} fresh */
  const show = async (fresh) => {
    if (shown === JSON.stringify(fresh)) return;
    const rated = fresh.length > 0 ? await source.ratings() : undefined;
    await handsOff();
    draw(fresh, rated);
  };
  await show(events);
  if (source.live) keepFresh(leaving, problem, async () => show(await source.events()));
  return html("div", { class: "results" },
    html("div", {}, overviewTabs("ratings"), basis), problem.element, body);
}
