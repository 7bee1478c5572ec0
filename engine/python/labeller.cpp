#include "engine/python/labeller.hpp"

#include "engine/python/processor.hpp"

namespace tiaojia::python {
namespace {

// That of value_of_move, without its branches, each of which would be a guess.
int merit_of_move(const Position& before, const Position& after, Value value_after) {
  const int merit = Value{value_after.verdict, value_after.plies + 1}.merit();
  return after.side == before.side ? merit : -merit;
}

}  // namespace

void Labeller::label(std::span<const Position> positions,
                     const std::function<void(std::size_t, const Label&)>& take) {
  const std::size_t words = encoding_.words_per_set();
  room_.resize(positions.size() * words);
  actions_.clear();
  successors_.clear();
  std::vector<ActionSet> legal(positions.size());
  std::vector<std::size_t> firsts(positions.size() + 1);
  for (std::size_t index = 0; index < positions.size(); ++index) {
    legal[index] =
        encoding_.find_legal(positions[index], std::span(room_).subspan(index * words, words));
    run_tuned([&] { expand(positions[index], legal[index]); });
    firsts[index + 1] = actions_.size();
  }
  values_.resize(successors_.size());
  prober_.probe(successors_, values_);
  for (std::size_t index = 0; index < positions.size(); ++index) {
    best_.assign(legal[index].size(), 0);
    const Value value = judge(positions[index], firsts[index], firsts[index + 1]);
    take(index, {value, legal[index], best_});
  }
}

inline void Labeller::expand(const Position& position, ActionSet legal) {
  const std::size_t first = actions_.size();
  for (int word = 0; word < std::ssize(legal); ++word) {
    for (const Point place : PointsOf(legal[word])) actions_.push_back(64 * word + place);
  }
  for (const int action : std::span(actions_).subspan(first)) {
    // In place, since a copy would wait for its parts to be stored.
    successors_.emplace_back() = play(variant_, position, encoding_.move(action));
  }
}

Value Labeller::judge(const Position& position, std::size_t first, std::size_t end) {
  if (first == end) return value_without_pieces(position).value_or(Value{Verdict::loss, 0});
  const auto merit = [&](std::size_t move) {
    return merit_of_move(position, successors_[move], values_[move]);
  };
  int highest_merit = merit(first);
  for (std::size_t move = first; move < end; ++move)
    highest_merit = std::max(highest_merit, merit(move));
  std::size_t chosen = first;
  for (std::size_t move = first; move < end; ++move) {
    const bool is_best = merit(move) == highest_merit;
    const auto action = static_cast<unsigned>(actions_[move]);
    best_[action / 64] |= static_cast<Word>(is_best) << action % 64;
    chosen = std::max(chosen, move * static_cast<std::size_t>(is_best));
  }
  return value_of_move(position, successors_[chosen], values_[chosen]);
}

}  // namespace tiaojia::python
