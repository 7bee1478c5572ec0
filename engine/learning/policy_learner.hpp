#pragma once

#include <Eigen/Core>
#include <stdexcept>

#include "engine/learning/samples.hpp"

namespace tiaojia::learning {

using FirstNeurons = Eigen::Matrix<float, Eigen::Dynamic, 1, 0, network::most_width>;
using Block = Eigen::Matrix<float, network::width_step, 1>;

// The policy's weights in floating point. It minimises the cross-entropy with the good moves.
class PolicyLearner {
 public:
  // The variant must outlive it.
  PolicyLearner(const Variant& variant, int width)
      : variant_(variant),
        threats_(variant),
        rows_(variant),
        weights_(Eigen::MatrixXf::Zero(width, rows_.size())) {}

  // A column for each of the policy's rows.
  Eigen::MatrixXf& weights() { return weights_; }
  const Eigen::MatrixXf& weights() const { return weights_; }

  // Returns the error of each first-layer neuron.
  FirstNeurons learn(const Sample& sample, const network::Inputs& inputs, const FirstNeurons& first,
                     Stride stride) {
    FirstNeurons first_error = FirstNeurons::Zero(first.size());
    if (!sample.good_moves) return first_error;
    const float total_odds = rate_moves(sample, inputs, first);
    const float step_size = rate * stride.pace / (first.squaredNorm() + least_squared_norm);
    for (const Choice& choice : choices_) {
      const float error = choice.odds / total_odds - choice.target;
      for (const int row : choice.rows) {
        for (int at = 0; row != no_row && at < first.size(); at += step) {
          auto weights = weights_.col(row).segment<step>(at);
          first_error.segment<step>(at) += weights * (error * stride.policy_pull);
          weights -= first.segment<step>(at) * (error * step_size);
        }
      }
    }
    return first_error;
  }

 private:
  static constexpr int step = network::width_step;
  static constexpr int no_row = -1;
  // About how far a step moves a logit, for each unit of its error.
  static constexpr float rate = 1.5F;
  static constexpr float least_squared_norm = 20;
  static constexpr float least_odds = 0.005F;

  struct Choice {
    std::array<int, 2> rows;  // of the move, and of its capture
    float target = 0;
    float logit = 0;
    float odds = 0;
  };

  // Fills choices_, and returns the sum of their odds.
  float rate_moves(const Sample& sample, const network::Inputs& inputs, const FirstNeurons& first) {
    choices_.clear();
    for_each_candidate(variant_, threats_, {sample.own, sample.enemy}, [&](const Candidate& move) {
      // The policy cannot tell apart the ways to spare a piece, so they count as one move.
      const int row = rows_.of_move(inputs, move.move);
      if (move.move.spared != no_point && !choices_.empty() && choices_.back().rows[0] == row)
        return;
      choices_.push_back({{row, move.taken != 0 ? rows_.of_capture(inputs, move.taken) : no_row}});
    });
    // Moves may share a row. Only one of them gets the share, so that the targets add up to 1.
    for (const auto [from, to] : *sample.good_moves) {
      const int row = rows_.of_move(inputs, {from, to, no_point});
      const auto good =
          std::ranges::find(choices_, row, [](const Choice& choice) { return choice.rows[0]; });
      if (good == choices_.end()) throw std::logic_error("a sample's good move is not legal");
      good->target += 1.F / static_cast<float>(sample.good_moves->size());
    }
    float highest = std::numeric_limits<float>::lowest();
    for (Choice& choice : choices_) {
      const auto [move, capture] = choice.rows;
      choice.logit = dot(move, first) + (capture != no_row ? dot(capture, first) : 0);
      highest = std::max(highest, choice.logit);
    }
    for (Choice& choice : choices_) choice.odds = network::odds_of(choice.logit - highest);
    // Many moves are rightly dismissed, and are not worth the time of a step. They must leave the
    // total too: errors that do not add up to 0 would drive all weights ever higher.
    std::erase_if(choices_, [](const Choice& choice) {
      return choice.target == 0 && choice.odds < least_odds;
    });
    float total = 0;
    for (const Choice& choice : choices_) total += choice.odds;
    return total;
  }

  float dot(int row, const FirstNeurons& first) const {
    Block sums = Block::Zero();
    for (int at = 0; at < first.size(); at += step) {
      sums += weights_.col(row).segment<step>(at).cwiseProduct(first.segment<step>(at));
    }
    return sums.sum();
  }

  const Variant& variant_;
  ThreatTable threats_;
  network::PolicyRows rows_;
  Eigen::MatrixXf weights_;
  std::vector<Choice> choices_;
};

}  // namespace tiaojia::learning
