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
  ~Learner();

  // Goes on from these weights. If they are narrower, the other neurons have no effect at first.
  void load(const network::Weights& weights);

  // Returns the mean size of the values' errors, each from before it was learned.
  double learn(std::span<const Sample> samples, Stride stride);
  network::Weights rounded() const;

 private:
  class Layers;
  std::unique_ptr<Layers> layers_;
};

}  // namespace tiaojia::learning
