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

// Games from other programs have no ids, and two of them may be identical. So a duplicate game
// cannot be recognised. A duplicate event can, by the games that it shares with an earlier event.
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
  /// Add the games in the order of their numbers.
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
    part,    ///< All of the later event's games are in the earlier event.
    grown,   ///< The later event has all of the earlier event's games, and more.
    edited,  ///< They share nearly all games, but each has some of its own.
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
