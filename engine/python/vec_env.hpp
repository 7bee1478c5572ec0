#pragma once

#include "engine/python/batch.hpp"
#include "engine/python/episode.hpp"

namespace tiaojia::python {

// Games that are stepped together. None is ever left finished, and a call that throws has changed
// nothing. It keeps the GIL, which is what lets threads share it.
class VecEnv {
 public:
  VecEnv(VariantPtr rules, std::int64_t size, const Seed& seed, const py::object& starts);

  const VariantPtr& rules() const { return rules_; }
  std::size_t size() const { return episodes_.size(); }
  const Episode& episode(std::int64_t index) const;
  std::vector<Position> positions() const;
  py::object turn() const;

  py::tuple reset(const py::object& positions, const Seed& seed);
  py::tuple step(const py::object& actions);
  py::object random_actions();

 private:
  std::vector<Position> unfinished_positions_in(const py::object& batch) const;
  Array<std::int64_t> action_numbers(const py::object& actions) const;
  std::vector<Position> positions_after(std::span<const std::int64_t> actions);
  [[noreturn]] void refuse(std::size_t index, std::int64_t action) const;
  std::span<Word> legal(std::size_t index) {
    return std::span(legal_).subspan(index * encoding_.words_per_set(), encoding_.words_per_set());
  }
  void restart(std::size_t index, const Position& first);
  // The mover's reward, if the game ends there as Game would judge it.
  std::optional<float> advance(std::size_t index, const Position& next);

  VariantPtr rules_;
  const Encoding& encoding_;
  Random random_;
  std::vector<Position> starts_;
  std::vector<Episode> episodes_;
  std::vector<Word> legal_;  // a set of actions for each game
};

}  // namespace tiaojia::python
