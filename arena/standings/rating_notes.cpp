#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "arena/base/unicode.hpp"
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
    notes.push_back(fmt::format("Only {} of the {} are distinct; copies add no evidence.",
                                standings.games - standings.copies,
                                counted(standings.games, "game")));
  }
  notes.insert(notes.end(), standings.version_notes.begin(), standings.version_notes.end());
  return notes;
}

std::vector<std::string> notes_on_namesakes(const Standings& standings, const Results& results) {
  constexpr std::size_t max_notes = 10;
  std::map<std::pair<std::string, RowId>, PlayerRecord> listed;
  for (const RatedPlayer& player : standings.players) {
    const auto record = results.records.find(player.name);
    // An imported player has no settings to compare.
    if (record != results.records.end() && !record->second.command.empty())
      listed[{record->second.name, record->second.id}] = record->second;
  }
  std::vector<std::string> notes;
  for (PlayerRecord before; const auto& [key, now] : listed) {
    if (before.name == now.name && before.version == now.version && notes.size() < max_notes) {
      notes.push_back(printable(fmt::format(
          "{} differs from {} in its {}.", now.label, before.label,
          now.limits != before.limits ? fmt::format("limits: {}, not {}", now.limits, before.limits)
          : now.options != before.options ? "options"
          : now.command != before.command ? "command or files"
                                          : "files")));
    }
    before = now;
  }
  return notes;
}

}  // namespace tiaojia::arena
