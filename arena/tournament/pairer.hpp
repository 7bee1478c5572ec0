#pragma once

#include <cstdint>
#include <vector>

#include "arena/model/fixture.hpp"

namespace tiaojia::arena {

/// Says who plays whom. Given the same results it must give the same games under the same numbers,
/// since a resumed event asks for all of them again. GameQueue calls it under its lock.
class Pairer {
 public:
  virtual ~Pairer() = default;

  /// The one or two games of the next pair. Empty if none is known now.
  virtual std::vector<Fixture> next_pair() = 0;
  /// Whether games that are being played may still bring more.
  virtual bool awaits_results() const = 0;
  /// A game of this run is being stored.
  virtual void add_result(std::int64_t number, GameResult result) = 0;
  /// The player's remaining games will have no result.
  virtual void withdraw(int player) = 0;
};

}  // namespace tiaojia::arena
