#include "engine/rules/position_history.hpp"

#include <algorithm>
#include <utility>

namespace tiaojia {
namespace {

// A search asks at every node, and is quickest when the bucket is empty.
constexpr std::size_t buckets_per_position = 4;
constexpr std::size_t fewest_buckets = 128;

}  // namespace

void PositionHistory::push(const Position& position) {
  const std::uint64_t before = links_.empty() ? position.ply : links_.back().digest;
  links_.push_back({scramble(before + position.hash()), none});
  positions_.push_back(position);
  if (positions_.size() * buckets_per_position <= newest_.size()) {
    link(positions_.size() - 1);
    return;
  }
  newest_.assign(std::max(2 * newest_.size(), fewest_buckets), none);
  for (std::size_t index = 0; index < positions_.size(); ++index) link(index);
}

void PositionHistory::pop() {
  newest_[bucket(positions_.back())] = links_.back().older;
  links_.pop_back();
  positions_.pop_back();
}

void PositionHistory::link(std::size_t index) {
  links_[index].older = std::exchange(newest_[bucket(positions_[index])], static_cast<int>(index));
}

}  // namespace tiaojia
