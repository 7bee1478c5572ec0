#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "arena/model/event.hpp"
#include "arena/model/stored_rules.hpp"

namespace tiaojia::arena {

/// A player or a variant outside a database. See PlayerRecord for the members.
struct Identity {
  std::string label{};
  std::string name{};
  std::string fingerprint{};

  auto operator<=>(const Identity&) const = default;
};

/// A game with what it needs to stand alone: the content of every export format.
struct PortableGame {
  std::string event{};
  std::string event_uid{};  ///< Empty for a game from another program.
  Identity variant{};
  std::string rules{};  ///< The variant's definition, unless it is that of a built-in one.
  Identity p1{};
  Identity p2{};
  GameRecord record{};  ///< Its row ids mean nothing.
  /// For a game without a pair number: equal for games that share an opening; 0 if not known.
  std::uint64_t opening_key = 0;
};

/// A game read from a file, or the reason why there is none.
struct ParsedGame {
  PortableGame game;
  std::string_view fault;
  std::string value{};  ///< What could not be read, if anything.
};

/// Bounds memory: a move's statistics take about fifty times the bytes of the shortest move.
inline constexpr std::size_t max_plies_with_stats = 1'000'000;
inline constexpr std::string_view too_many_stats_reason =
    "the game has statistics and is past the limit of a million moves";

/// A game has this tag if its event's standings do not follow from the exported games.
inline const NamedValues::value_type no_standings_tag = {"Standings", "none"};
void disown_standings(GameRecord& game);

/// The tags that hold version= of player 1 and of player 2.
inline constexpr std::array<const char*, 2> version_tags = {"WhiteVersion", "BlackVersion"};
/// Empty if the game lacks the tag.
std::string tag_value(const GameRecord& game, const std::string& name);

/// Without `with_private` it holds nothing that an engine wrote when it forfeited, and no name that
/// a player had before it was renamed.
PortableGame portable_game(GameRecord game, const EventRecord& event, const VariantRecord& variant,
                           const PlayerRecord& p1, const PlayerRecord& p2, bool with_private);

/// The definition of the built-in variant with exactly that name; empty if there is none.
std::string_view builtin_rules(const std::string& name);
/// The name of the built-in variant with that name, title or alias; empty if there is none.
std::string_view builtin_name(std::string_view title);

/// The rules that the game carries or implies; empty if it has none, as when a program refereed it.
std::string definition_of(const PortableGame& game);

/// Parses the number of a game, pair or round; 0 if the text is not a valid number.
std::int64_t parse_ordinal(std::string_view text);

/// A quick hash that is never 0. It may differ between builds, so it must not be stored.
std::uint64_t text_key(std::string_view first, std::string_view second = "");

}  // namespace tiaojia::arena
