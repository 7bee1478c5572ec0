// A rating list with its sweeps and its crosstable, over all variants or in one.

import { card, dropDown, html, refill } from "../dom.js";
import { say } from "../text/language.js";
import { asDifference, crosstable, eloText, percent, ratingNotes, ratingTable } from "./standings.js";
import { sweepCharts } from "./sweeps.js";

/**
 * @param {Ratings} ratings
 * @param {string} variant empty for all
 */
export function listOf(ratings, variant) {
  // While only one variant has games, it has no list of its own.
  const alone = ratings.advantages.length === 1 && ratings.advantages[0].variant === variant;
  return !variant || alone ? ratings : ratings.variants.find((each) => each.variant === variant);
}

/**
 * @param {RatingList} list
 * @param {RatedPlayer[]} players the two, as their difference
 * @param {string} event
 * @param {Match | null} [match]
 */
function matchReport(list, players, event, match) {
  const [first, second] = players;
  return [
    html("p", { class: "lead" }, eloText(first, 1), " ", html("span", {}, say.lead(first.name, second.name))),
    ratingTable(players, event, second.name),
    html("p", { class: "note" }, [
      !first.bound && say.leadNote, match && say.superiority(match.player, percent(match.los)),
      ratingNotes(list, false)].filter(Boolean).join(" ")),
  ];
}

export class RatingCards {
  ratings = html("div");
  sweeps = html("div", { class: "stack" });
  sweepsCard = card(say.sweeps, {}, this.sweeps);
  crosstable = html("div", { class: "scroller" });
  crosstableNote = html("p", { class: "note" });
  crosstableCard = card(say.crosstable, {}, this.crosstable, this.crosstableNote);
  redraw = () => {};

  /**
   * @param {string} event empty for the list across events
   * @param {string[]} variants
   * @param {string} variant
   * @param {{ onVariant: (variant: string) => void, onPairing: import("./rounds.js").OnPairing }} on
   */
  constructor(event, variants, variant, on) {
    this.event = event;
    this.variant = variant;
    this.onPairing = on.onPairing;
    const names = [...new Set(["", ...variants, variant])];
    const choice = html("div", { class: "filters" }, names.length > 2 &&
      dropDown("variant", say.variant, names.map((name) => [name, name || say.all]), variant, (value) => {
        this.variant = value;
        this.redraw();
        on.onVariant(value);
      }));
    this.elements = [choice, card(say.ratings, {}, this.ratings), this.sweepsCard, this.crosstableCard];
  }

  /** @param {Rated & Partial<Standings>} rated */
  show(rated) {
    this.redraw = () => this.show(rated);
    const list = listOf(rated.ratings, this.variant);
    const match = list === rated.ratings ? rated.match : null;
    const listed = list?.players ?? [];
    const duel = listed.length === 2;
    const players = duel ? asDifference(listed, rated.progress?.players[0] ?? "", match) : listed;
    refill(this.ratings, !list || players.length === 0 ? html("p", { class: "note" }, say.noGames) :
      duel ? matchReport(list, players, this.event, match) :
        [ratingTable(players, this.event), html("p", { class: "note" }, ratingNotes(list, true))]);
    refill(this.sweeps, sweepCharts(rated.sweeps, players));
    this.sweepsCard.hidden = !this.sweeps.hasChildNodes();
    this.crosstableCard.hidden = players.length <= 2;
    refill(this.crosstable, list?.crosstable && !duel && crosstable(list, this.onPairing));
    refill(this.crosstableNote,
      list?.crosstable ? say.crosstableNote(this.event !== "") : say.noCrosstable(players.length));
  }
}
