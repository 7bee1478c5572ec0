#include "ratings/evidence.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace tiaojia::ratings {
namespace {

constexpr std::uint64_t odd_multiplier = 0x9e3779b97f4a7c15;

// The same moves with another result, as after a loss on time, are another game.
std::uint64_t key_of(const Observation& game) {
  return game.content * odd_multiplier + (game.moved_first ? 3 : 0) + game.half_points;
}

}  // namespace

Evidence::Occurrences::Slot& Evidence::Occurrences::slot_of(std::uint64_t key) {
  for (std::size_t index = key * odd_multiplier >> 32;; ++index) {
    Slot& slot = slots_[index & (slots_.size() - 1)];
    if (slot.count == 0 || slot.key == key) return slot;
  }
}

std::uint64_t Evidence::Occurrences::add(std::uint64_t key) {
  if (2 * distinct_ >= slots_.size()) {
    const std::size_t size = std::max<std::size_t>(16, 2 * slots_.size());
    for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(size))) {
      if (slot.count > 0) slot_of(slot.key) = slot;
    }
  }
  Slot& slot = slot_of(key);
  slot.key = key;
  if (slot.count == 0) ++distinct_;
  return slot.count++;
}

double Evidence::Samples::size() const {
  return static_cast<double>(std::reduce(by_half_points.begin(), by_half_points.end()));
}

double Evidence::Samples::score() const {
  std::uint64_t half_points = 0;
  for (std::size_t i = 0; i < by_half_points.size(); ++i) half_points += by_half_points[i] * i;
  return static_cast<double>(half_points) / 4 / size();
}

double Evidence::Samples::variance() const {
  const double mean = score();
  double squares = 0;
  for (std::size_t i = 0; i < by_half_points.size(); ++i) {
    const double distance = static_cast<double>(i) / 4 - mean;
    squares += static_cast<double>(by_half_points[i]) * distance * distance;
  }
  return squares / size() / size();
}

bool Evidence::add(std::span<const Observation> games) {
  bool has_old = false;
  bool has_new = false;
  for (const Observation& game : games) {
    if (game.content == 0) {
      ++unknown_games_;
      continue;
    }
    const std::uint64_t earlier = occurrences_.add(key_of(game));
    ++known_games_;
    squared_occurrences_ += 2 * earlier + 1;
    // Where sides are not swapped, a pair may be one new game twice.
    const bool is_twin = has_new && key_of(game) == key_of(games.front());
    if (!is_twin) (earlier > 0 ? has_old : has_new) = true;
  }
  has_pairs_ |= games.size() == 2;
  has_half_new_pair_ |= has_old && has_new;

  const auto count_in = [&](Samples& samples) {
    ++samples.by_half_points.at(games.front().half_points + games.back().half_points);
    if (games.front().half_points == 1 && games.back().half_points == 1) ++samples.twice_drawn;
  };
  count_in(all_);
  if (has_old && !has_new) return false;
  count_in(fresh_);
  return true;
}

bool Evidence::shows_chance() const {
  // The games of a pair share an opening, so a pair with one copy has varied from a known opening.
  if (has_pairs_ || copies() == 0) return has_half_new_pair_;
  // A book that starts again gives each game equally often, give or take one.
  const std::uint64_t distinct = occurrences_.distinct();
  const std::uint64_t passes = known_games_ / distinct;
  return squared_occurrences_ >
         distinct * passes * passes + known_games_ % distinct * (2 * passes + 1);
}

double Evidence::weight() const {
  if (!shows_chance()) return 1;
  const double kish = static_cast<double>(known_games_ + unknown_games_) /
                      static_cast<double>(squared_occurrences_ + unknown_games_);
  if (fresh_.variance() <= 0) return kish;
  // Copies must not narrow the interval by lowering the variance either, nor by moving the score
  // towards one half, where a point is worth less Elo.
  const auto slope = [](const Samples& samples) { return samples.score() * (1 - samples.score()); };
  const double shrinking = std::min(1.0, slope(fresh_) / slope(all_));
  return std::min(kish, all_.variance() / fresh_.variance() * shrinking * shrinking);
}

}  // namespace tiaojia::ratings
