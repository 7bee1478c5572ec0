#pragma once

#include <functional>

#include "engine/python/batch_prober.hpp"
#include "engine/python/encoding.hpp"

namespace tiaojia::python {

struct Label {
  Value value;
  ActionSet legal;
  ActionSet best;  // the actions that attain the value, to the ply
};

// Finds the values and the best actions of positions from the values of their successors.
class Labeller {
 public:
  Labeller(const Variant& variant, const Encoding& encoding, BatchProber& prober)
      : variant_(variant), encoding_(encoding), prober_(prober) {}

  // Calls take(index, label) for each. Their successors are probed together, which is quicker.
  void label(std::span<const Position> positions,
             const std::function<void(std::size_t, const Label&)>& take);

 private:
  void expand(const Position& position, ActionSet legal);
  Value judge(const Position& position, std::size_t first, std::size_t end);

  const Variant& variant_;
  const Encoding& encoding_;
  BatchProber& prober_;
  std::vector<Word> room_;  // for the legal actions of each position
  std::vector<Word> best_;
  // For each move of each position in turn.
  std::vector<int> actions_;
  std::vector<Position> successors_;
  std::vector<Value> values_;
};

}  // namespace tiaojia::python
