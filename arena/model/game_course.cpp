#include "arena/model/game_course.hpp"

#include "arena/base/words.hpp"
#include "arena/model/stored_rules.hpp"

namespace tiaojia::arena {
namespace {

/// Release 1 imported games without checking them, so a game may not replay. It must still be
/// possible to count and export it.
std::optional<Game> replay_if(const GameRecord& game, const std::string& definition,
                              bool only_with_extra_turns) {
  try {
    const VariantPtr rules = stored_rules(definition);
    if (!rules || (only_with_extra_turns && !rules->switches.extra_turn)) return std::nullopt;
    return replayed(rules, game.opening, game.moves);
  } catch (const std::runtime_error&) {
    return std::nullopt;
  }
}

}  // namespace

std::vector<int> movers_of(const GameRecord& game, const std::string& definition) {
  std::vector<int> movers;
  const auto tag = std::ranges::find(game.tags, "Movers", &NamedValues::value_type::first);
  if (tag != game.tags.end() && !tag->second.empty()) {
    for (const char mover : tag->second) movers.push_back(mover == '1' ? 1 : 2);
  } else if (const auto played = replay_if(game, definition, true)) {
    for (const Position& position : played->positions())
      movers.push_back(position.side == Side::x ? 1 : 2);
  } else {
    const auto fields = split_at(game.opening);
    movers.push_back(fields.size() >= 2 && (fields[1] == "o" || fields[1] == "b") ? 2 : 1);
  }
  const auto plies = count_plies(game.moves);
  while (std::ssize(movers) < plies) movers.push_back(3 - movers.back());
  movers.resize(plies);
  return movers;
}

std::optional<std::string> final_position_of(const GameRecord& game,
                                             const std::string& definition) {
  const auto played = replay_if(game, definition, false);
  return played ? std::optional(played->fen()) : std::nullopt;
}

}  // namespace tiaojia::arena
