#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "arena/model/records.hpp"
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
  std::string event_uid{};  ///< Empty for a game that no database of ours has held.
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
};

/// A move's statistics take some fifty times the bytes of the shortest move.
inline constexpr std::size_t max_plies_with_stats = 1'000'000;
inline constexpr std::string_view too_many_stats_reason =
    "the game has statistics and is past the limit of a million moves";

PortableGame portable_game(GameRecord game, const EventRecord& event, const VariantRecord& variant,
                           const PlayerRecord& p1, const PlayerRecord& p2);

/// The definition of the built-in variant with exactly that name; empty if there is none.
std::string_view builtin_rules(const std::string& name);

/// Our name for what another program calls a variant: a built-in one's name for its title or
/// alias, "standard" for chess or for none, and otherwise the text in lower case.
std::string foreign_variant_name(std::string_view text);

/// Our reason for what another program calls a game's end, as in PGN's Termination tag.
EndReason foreign_end_reason(std::string_view text);

/// The rules that the game carries or implies; empty if it has none, as when a program refereed it.
std::string definition_of(const PortableGame& game);

/// The number of a game, pair or round; 0 for text that is none.
std::int64_t parse_ordinal(std::string_view text);

/// A quick hash that is never 0. It may differ between builds, so it must not be stored.
std::uint64_t text_key(std::string_view first, std::string_view second = "");

}  // namespace tiaojia::arena
