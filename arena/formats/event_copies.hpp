#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "arena/model/records.hpp"

// The games of other programs have no ids, and two of them may be alike in everything. So no single
// game can be recognised, but an event can, by the games that it shares with an earlier one.
namespace tiaojia::arena {

/// What the copies of a foreign event have in common.
struct EventContents {
  struct Game {
    std::int64_t number = 0;  ///< Its place in the file.
    std::string_view variant, p1, p2;
    GameResult result = GameResult::draw;
    std::int64_t round = 0;
    std::uint64_t line = 0;  ///< Any hash of its opening and moves.
    std::string_view date;
  };
  /// In the order of their numbers.
  void add(const Game& game);

  std::string name;
  bool is_named_after_file = false;
  std::vector<std::pair<std::int64_t, std::uint64_t>> games{};  ///< Numbers and hashes.
  std::set<std::string> dates{};
};

/// The events that were read before.
class EarlierEvents {
 public:
  enum class Kinship {
    part,    ///< The later one has no game that the earlier lacks.
    grown,   ///< It has all of the earlier one's games, and more.
    edited,  ///< It has nearly all of them, and each has games that the other lacks.
  };
  struct Copy {
    std::size_t index;  ///< In the order of adding.
    Kinship kinship;
  };

  void add(EventContents event);
  /// No later event is taken for a copy of this one.
  void retire(std::size_t index) { events_[index].games.clear(); }
  const EventContents& at(std::size_t index) const { return events_[index]; }

  std::optional<Copy> copy_of(const EventContents& later) const;

 private:
  std::vector<EventContents> events_;
  std::unordered_multimap<std::uint64_t, std::size_t> events_by_game_;
};

}  // namespace tiaojia::arena
