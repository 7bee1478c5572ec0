#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "arena/store/records.hpp"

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

PortableGame portable_game(GameRecord game, const EventRecord& event, const VariantRecord& variant,
                           const PlayerRecord& p1, const PlayerRecord& p2);

/// The definition of the built-in variant with exactly that name; empty if there is none.
std::string_view builtin_rules(const std::string& name);

/// The variant of a game that names none.
inline constexpr std::string_view unnamed_variant = "standard";

}  // namespace tiaojia::arena
