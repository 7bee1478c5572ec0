#pragma once

#include <functional>

#include "engine/python/arrays.hpp"
#include "engine/python/encoding.hpp"
#include "engine/rules/game.hpp"

// What the environment and the labels share: Python's batches of positions, and their encoding.
namespace tiaojia::python {

// It lives as long as the variant. Needs the GIL.
const Encoding& encoding_of(const VariantPtr& rules);

// A dictionary from each legal move's action to its text.
py::dict moves_by_action(const VariantPtr& rules, const Position& position);

using GameVisitor = std::function<void(std::size_t index, const Game&)>;
// Those of a VecEnv, of an array of observations, or of an iterable of Positions, Games and FENs.
// `on_game` is shown each Game among them.
std::vector<Position> positions_in(const VariantPtr& rules, const py::object& batch,
                                   const GameVisitor& on_game = {});

// What a network is shown of a batch.
struct Views {
  Views(std::size_t size, const Encoding& by)
      : encoding(by),
        observations(Array<float>::empty(size, by.observation_size())),
        masks(Array<bool>::empty(size, by.actions())) {}

  void set(std::size_t index, const Position& position, ActionSet legal) const {
    encoding.observe(position, observations.row(index));
    write_mask(legal, masks.row(index));
  }

  const Encoding& encoding;
  Array<float> observations;
  Array<bool> masks;
};

using Seed = std::optional<std::uint64_t>;
// Without a seed it differs each time, so that workers do not all make the same data.
Random seeded(const Seed& seed);

}  // namespace tiaojia::python
