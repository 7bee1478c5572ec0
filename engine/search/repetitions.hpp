#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "engine/rules/game.hpp"

namespace tiaojia {

// Finds the draws by repetition in a line that is searched from the end of a game.
class Repetitions {
 public:
  // The game must stay as it is while the search runs.
  void start(const Game& game) { played_ = &game.history(); }

  void push(std::uint64_t key) {
    line_.push_back(key);
    ++filter_[key % filter_.size()];
  }
  void pop() {
    --filter_[line_.back() % filter_.size()];
    line_.pop_back();
  }

  // A return to a position after the root is as good as a draw, since it can be done again.
  bool draws(const Position& position) const {
    const std::uint64_t key = position.hash();
    return (filter_[key % filter_.size()] != 0 && std::ranges::count(line_, key) != 0) ||
           played_->occurrences(position) >= 2;
  }

 private:
  const PositionHistory* played_ = nullptr;
  std::vector<std::uint64_t> line_;
  std::array<std::uint8_t, 4096> filter_{};  // spares nearly all looks along the line
};

}  // namespace tiaojia
