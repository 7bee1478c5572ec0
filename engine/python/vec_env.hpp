#pragma once

#include "engine/python/batch.hpp"
#include "engine/python/env_state.hpp"

namespace tiaojia::python {

// Games that are stepped together. None is ever left finished, and a call that throws has changed
// nothing. It keeps the GIL, which is what lets threads share it.
class VecEnv {
 public:
  VecEnv(const VariantPtr& rules, std::int64_t size, const Seed& seed, const py::object& starts);
  explicit VecEnv(EnvState state);
  // Its sets point into it, so a copy is made from its state.
  VecEnv(const VecEnv&) = delete;
  VecEnv& operator=(const VecEnv&) = delete;

  const VariantPtr& rules() const { return rules_; }
  std::size_t size() const { return episodes_.size(); }
  const Episode& episode(std::int64_t index) const;
  std::vector<Position> positions() const;
  py::object turn() const;
  py::object final_observations() const;
  py::object final_turn() const;
  EnvState state() const;

  py::tuple reset(const py::object& positions, const Seed& seed);
  py::tuple step(const py::object& actions);
  py::object random_actions();

 private:
  Array<std::int64_t> action_numbers(const py::object& actions) const;
  // Fills next_, or throws for an illegal action.
  void find_next(std::span<const std::int64_t> actions);
  [[noreturn]] void refuse(std::size_t index, std::int64_t action) const;
  void find_legal(std::size_t index, const Position& position);
  void restart(std::size_t index, const History& start);
  // Judges each game's next position as Game would, and restarts those that end there.
  void advance(std::span<const std::int64_t> actions, std::span<const Position> next,
               std::span<float> rewards, std::span<bool> done);

  VariantPtr rules_;
  const Encoding& encoding_;
  Random random_;
  std::shared_ptr<const std::vector<History>> starts_;
  std::vector<Episode> episodes_;
  std::vector<Position> reached_;  // by the last step, before any restart
  std::vector<Position> next_;     // by the step that is being checked
  std::vector<ActionSet> legal_;
  std::vector<Word> room_;  // for those sets
};

}  // namespace tiaojia::python
