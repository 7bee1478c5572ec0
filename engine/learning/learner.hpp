#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "engine/learning/samples.hpp"

namespace tiaojia::learning {

// A network in floating point.
class Learner {
 public:
  // With random weights.
  Learner(const Variant& variant, int width, std::uint64_t seed = 0);
  Learner(const Variant& variant, const network::Weights& weights);
  ~Learner();

  // `pace` is from 0 to 1. Returns the mean size of the errors, each from before it was learned.
  double learn(std::span<const Sample> samples, float pace, float greatest_pull);
  network::Weights rounded() const;

 private:
  class Layers;
  std::unique_ptr<Layers> layers_;
};

}  // namespace tiaojia::learning
