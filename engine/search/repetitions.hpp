#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "engine/rules/game.hpp"

namespace tiaojia {

// The positions of the game and of the line being searched. Unless pieces are removed, any
// earlier position can return; a small filter spares nearly all looks back.
class Repetitions {
 public:
  void start(const Game& game) {
    while (!keys_.empty()) pop();
    for (const Position& position : game.positions()) push(position.hash());
    played_ = keys_.size();
  }

  void push(std::uint64_t key) {
    keys_.push_back(key);
    ++filter_[key % filter_.size()];
  }
  void pop() {
    --filter_[keys_.back() % filter_.size()];
    keys_.pop_back();
  }

  // A return to a position after the root is as good as a draw, since it can be done again.
  bool draws(std::uint64_t key) const {
    if (filter_[key % filter_.size()] == 0) [[likely]]
      return false;
    int seen = 0;
    for (std::size_t index = keys_.size(); index-- > 0;) {
      if (keys_[index] == key && (index >= played_ || ++seen == 2)) return true;
    }
    return false;
  }

 private:
  std::vector<std::uint64_t> keys_;
  std::array<std::uint16_t, 8192> filter_{};
  std::size_t played_ = 0;
};

}  // namespace tiaojia
