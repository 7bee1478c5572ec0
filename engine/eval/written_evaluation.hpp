#pragma once

#include "engine/rules/moves.hpp"

namespace tiaojia {

// Material, mobility and the herding of a last piece, with weights chosen by reasoning.
// It needs no data, so it serves any variant.
class WrittenEvaluation {
 public:
  explicit WrittenEvaluation(const Variant& variant);

  int operator()(const Position& position) const;

 private:
  int mobility(const Position& position) const;
  int herding(Bitboard hunters, Point quarry) const;

  const Variant& variant_;
  std::array<std::array<std::uint8_t, max_points>, max_points> steps_between_{};
  std::array<std::uint8_t, max_points> steps_to_trap_{};
};

}  // namespace tiaojia
