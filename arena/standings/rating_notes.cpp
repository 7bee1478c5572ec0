#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "arena/base/words.hpp"
#include "arena/standings/rating_report.hpp"

namespace tiaojia::arena {
namespace {

std::string reference_note(const Standings& standings) {
  const auto has = [&](ratings::Reference reference) {
    return std::ranges::find(standings.references, reference) != standings.references.end();
  };
  std::vector<std::string_view> origins;
  if (has(ratings::Reference::anchors)) origins.emplace_back("the anchors");
  if (has(ratings::Reference::group_mean)) {
    origins.emplace_back(standings.references.size() > 1 ? "the group's mean" : "the list's mean");
  }
  if (has(ratings::Reference::main_tier_mean)) {
    origins.emplace_back("the mean of the unmarked players");
  }
  return fmt::format("+/- is the 95% interval of the distance from {}.",
                     fmt::join(origins, ", or from "));
}

std::string advantage_note(const Standings& standings) {
  const ratings::Advantage& advantage = standings.variants[0].advantage;
  if (standings.advantage_given) {
    return fmt::format("The first move is taken to be worth {:g} Elo.", advantage.elo);
  }
  if (standings.variants.size() > 1) return "Each variant has its own first-move advantage.";
  if (!advantage.fitted)
    return "These games cannot measure the first move's worth; it is set to 0.";
  return fmt::format("The first move is worth {} +/- {:.1f} Elo.", fixed_text(advantage.elo, 1),
                     std::max(advantage.error95, 0.1));
}

}  // namespace

bool has_bounds(const Standings& standings) {
  return std::ranges::any_of(standings.players, [](const RatedPlayer& player) {
    return player.rating.bound != ratings::Bound::none;
  });
}

std::vector<std::string> notes_on(const Standings& standings) {
  if (standings.games == 0) return {};
  std::vector<std::string> notes = {reference_note(standings), advantage_note(standings)};
  if (has_bounds(standings)) notes.emplace_back(bounds_note);
  if (standings.references.size() > 1) {
    notes.push_back(fmt::format(
        "The players form {} groups that never met; ratings compare only within a group.",
        standings.references.size()));
  }
  Tally first;
  for (const RatedVariant& variant : standings.variants) {
    first.wins += variant.first_player.wins;
    first.draws += variant.first_player.draws;
    first.losses += variant.first_player.losses;
  }
  if (first.draws == standings.games) {
    notes.emplace_back("Every game was drawn, so the games show no difference in strength.");
  } else if (standings.games > 1 && std::max(first.wins, first.losses) == standings.games) {
    notes.push_back(fmt::format("Player {} won every game.", first.wins > 0 ? 1 : 2));
  }
  if (standings.copies > 0) {
    notes.push_back(fmt::format(
        "Only {} of the {} are distinct; the intervals count the copies of a game as one.",
        standings.games - standings.copies, counted(standings.games, "game")));
  }
  return notes;
}

}  // namespace tiaojia::arena
