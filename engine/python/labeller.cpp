#include "engine/python/labeller.hpp"

namespace tiaojia::python {

void Labeller::label(std::span<const Position> positions,
                     const std::function<void(std::size_t, const Label&)>& take) {
  const std::size_t words = encoding_.words_per_set();
  legal_.resize(positions.size() * words);
  const auto legal = [&](std::size_t index) {
    return std::span(legal_).subspan(index * words, words);
  };
  actions_.clear();
  successors_.clear();
  std::vector<std::size_t> firsts{0};
  for (std::size_t index = 0; index < positions.size(); ++index) {
    expand(positions[index], legal(index));
    firsts.push_back(actions_.size());
  }
  values_.resize(successors_.size());
  prober_.probe(successors_, values_);
  for (std::size_t index = 0; index < positions.size(); ++index) {
    const Value value = judge(positions[index], firsts[index], firsts[index + 1]);
    take(index, {value, legal(index), best_});
  }
}

[[gnu::flatten]] void Labeller::expand(const Position& position, std::span<Word> legal) {
  encoding_.find_legal(position, legal);
  for (int word = 0; word < std::ssize(legal); ++word) {
    for (const Point place : PointsOf(legal[word])) {
      actions_.push_back(64 * word + place);
      successors_.push_back(play(variant_, position, encoding_.move(actions_.back())));
    }
  }
}

Value Labeller::judge(const Position& position, std::size_t first, std::size_t end) {
  Value value = value_without_pieces(position).value_or(Value{Verdict::loss, 0});
  for (std::size_t move = first; move < end; ++move) {
    values_[move] = value_of_move(position, successors_[move], values_[move]);
    if (values_[move].merit() > value.merit()) value = values_[move];
  }
  best_.assign(encoding_.words_per_set(), 0);
  for (std::size_t move = first; move < end; ++move) {
    const bool is_best = values_[move].merit() == value.merit();
    best_[actions_[move] / 64] |= static_cast<Word>(is_best) << actions_[move] % 64;
  }
  return value;
}

}  // namespace tiaojia::python
