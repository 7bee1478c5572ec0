#include "engine/trainer/rounds.hpp"

#include <fmt/format.h>

#include <deque>

#include "engine/support/parallel.hpp"

namespace tiaojia::trainer {
namespace {

constexpr std::size_t shares_per_round = 8;

float learn_once(Learner& learner, const network::Encoder& encode, std::vector<Sample> samples,
                 float rate, Random random) {
  for (std::size_t size = samples.size(); size > 1; --size) {
    std::swap(samples[size - 1], samples[random.below(static_cast<int>(size))]);
  }
  const std::size_t batches = samples.size() / Learner::batch_size;
  float error = 0;
  for (std::size_t batch = 0; batch < batches; ++batch) {
    error +=
        learner.learn(encode,
                      std::span(samples).subspan(batch * Learner::batch_size, Learner::batch_size),
                      rate) /
        static_cast<float>(batches);
  }
  return error;
}

}  // namespace

std::unique_ptr<network::AllWeights> train(const Variant& variant, const TrainingPlan& plan,
                                           const FitOptions& options) {
  const network::Encoder encode(variant);
  auto weights = std::make_unique<network::AllWeights>();
  std::vector<Learner> learners;
  Random random(1);
  for (int bucket = 0; bucket < network::buckets; ++bucket) {
    learners.push_back(options.start != nullptr ? Learner((*options.start)[bucket])
                                                : Learner(random));
    (*weights)[bucket] = learners.back().rounded();
  }
  const std::size_t rounds =
      std::max<std::size_t>(options.samples / (plan.samples_per_share * shares_per_round), 1);
  std::deque<std::vector<Sample>> shares;
  for (std::size_t round = 0; round < rounds; ++round) {
    const auto so_far = std::make_unique<network::Network>(variant, *weights);
    while (shares.size() >= plan.rounds_remembered * shares_per_round) shares.pop_front();
    shares.resize(shares.size() + shares_per_round);
    in_parallel(options.threads, shares_per_round, [&](std::size_t share) {
      Random own(round * shares_per_round + share);
      shares[shares.size() - 1 - share] = plan.make_share(*so_far, own);
    });
    std::array<std::vector<Sample>, network::buckets> samples;
    for (const std::vector<Sample>& share : shares) {
      for (const Sample& sample : share)
        samples[encode.bucket(count(sample.own), count(sample.enemy))].push_back(sample);
    }
    const float rate =
        plan.first_rate * static_cast<float>(rounds - round) / static_cast<float>(rounds);
    std::array<float, network::buckets> errors{};
    in_parallel(options.threads, network::buckets, [&](std::size_t bucket) {
      errors[bucket] = learn_once(learners[bucket], encode, std::move(samples[bucket]), rate,
                                  Random(~(round * network::buckets + bucket)));
      (*weights)[bucket] = learners[bucket].rounded();
    });
    if ((rounds - 1 - round) % (rounds / 8 + 1) == 0) {
      fmt::print(stderr, "{} round {} of {}, squared error by bucket: {:.4f}\n", variant.name,
                 round + 1, rounds, fmt::join(errors, " "));
    }
  }
  return weights;
}

}  // namespace tiaojia::trainer
