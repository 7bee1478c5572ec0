#pragma once

#include <vector>

#include "engine/eval/evaluation.hpp"

namespace tiaojia {

// How far the logit of each choice's move lies below the highest. Without a policy, all are 0.
template <typename Choice>
std::vector<int> policy_gaps(const Variant& variant, Evaluation& evaluation,
                             const Position& position, std::span<Choice> choices) {
  std::vector<int> gaps(choices.size());
  if (!evaluation.has_policy(position)) return gaps;
  std::vector<Candidate> moves;
  moves.reserve(choices.size());
  for (const Choice& choice : choices)
    moves.push_back(candidate_of(variant, position, choice.move));
  const int highest = evaluation.rate(position, position.hash(), moves);
  for (std::size_t i = 0; i < moves.size(); ++i) gaps[i] = highest - moves[i].order;
  return gaps;
}

}  // namespace tiaojia
