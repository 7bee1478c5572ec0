#pragma once

#include <functional>

#include "engine/trainer/fit.hpp"
#include "engine/trainer/learner.hpp"

namespace tiaojia::trainer {

struct TrainingPlan {
  std::size_t samples_per_share;
  std::size_t rounds_remembered;  // a round learns from the samples of so many
  float first_rate;
  // Makes at least a share of samples, given the network so far.
  std::function<std::vector<Sample>(const network::Network&, Random&)> make_share;
};

// Makes samples and learns from them in turn, at a rate that falls to nothing.
std::unique_ptr<network::AllWeights> train(const Variant& variant, const TrainingPlan& plan,
                                           const FitOptions& options);

}  // namespace tiaojia::trainer
