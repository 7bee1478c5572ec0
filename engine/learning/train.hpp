#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/rules/variant.hpp"
#include "engine/support/limits.hpp"

namespace tiaojia::learning {

constexpr int usual_width = 128;

struct TrainRequest {
  std::string out;
  std::string tables;  // a folder; without the variant's table in it, it learns by self-play
  std::string start;   // a network of the same board to go on from
  double minutes = 5;
  // In place of the minutes. One build then makes the same file, on any number of threads.
  std::optional<std::uint64_t> samples;
  std::uint64_t seed = 0;  // of the first weights, the positions and the lessons
  int width = 0;           // 0 for that of the start, or else the usual one
  int checkpoints = 0;
  int threads = all_cores();
};

// Writes a network file, and shows progress on standard error. Throws std::runtime_error.
void train(const VariantPtr& variant, const TrainRequest& request);

}  // namespace tiaojia::learning
