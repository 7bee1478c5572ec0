#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "engine/eval/encoder.hpp"

// The policy says how likely each move is to be best. It has a row of weights for each move, and
// one for each size of capture. A move's logit is the first layer times its rows.
namespace tiaojia::network {

// A move whose logit is this much higher is e times as likely.
constexpr int logit_unit = 256;
constexpr int most_logit = 1000 * logit_unit;

// Numbers the rows. Each bucket has its own, and a move is turned as the Encoder turns its
// position. Network files depend on all of this.
class PolicyRows {
 public:
  explicit PolicyRows(const Variant& variant);

  int size() const { return buckets * per_bucket_; }

  int of_move(const Inputs& inputs, Move move) const {
    if (move.is_pass()) return first_row(inputs) + other_move_row;
    const auto& image = turns_[inputs.symmetry].image;
    return first_row(inputs) + rows_[image[move.from]][image[move.to]];
  }
  // `taken` must not be empty.
  int of_capture(const Inputs& inputs, Bitboard taken) const {
    return first_row(inputs) + std::min(count(taken), capture_sizes);
  }

 private:
  static constexpr int other_move_row = 0;  // a pass, or a leap that follows no line
  static constexpr int capture_sizes = 3;

  int first_row(const Inputs& inputs) const { return inputs.bucket * per_bucket_; }

  std::array<std::array<std::uint16_t, max_points>, max_points> rows_{};
  std::vector<Symmetry> turns_;
  int per_bucket_;
};

}  // namespace tiaojia::network
