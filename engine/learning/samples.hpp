#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "engine/eval/network.hpp"
#include "engine/solver/loaded_tables.hpp"

namespace tiaojia::learning {

struct Slide {
  Point from;
  Point to;
};
// Each has an equal share of the policy, so a better move appears more often.
using GoodMoves = std::array<Slide, 5>;

// A position, with the outputs that the network should give for it.
struct Sample {
  Bitboard own;
  Bitboard enemy;
  float target;
  bool is_drawn = false;  // only a table can tell
  std::optional<GoodMoves> good_moves{};
};

// How far a sample moves the weights.
struct Stride {
  float pace;  // from 0 to 1: the less sure the targets, the slower
  // A greater error pulls no harder, so that a tactic that is missed does not blur the distances.
  float greatest_pull;
  // How hard the policy pulls on the first layer. Too hard, it drowns what the value teaches there.
  float policy_pull = 0;
};

// Where samples come from.
struct Teacher {
  // Makes a share, some hundredths of a second of work, given the network so far. That is null
  // while it knows too little to be asked.
  std::function<std::vector<Sample>(const network::Network*, Random&)> make_share;
  std::size_t remembered;  // how many of the latest samples are learned from
  int uses;                // how often each is, on average
  Stride stride;           // at first
};

// The tables must outlive the teacher.
Teacher table_teacher(const VariantPtr& variant, const LoadedTables& tables);
Teacher self_play_teacher(const VariantPtr& variant);

}  // namespace tiaojia::learning
