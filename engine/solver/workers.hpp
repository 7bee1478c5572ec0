#pragma once

#include <functional>

#include "engine/support/instruction_set.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia {

// The parts of a solve that can take long. Each ply is searched and stored, or else recovered.
enum class Stage {
  reading_journal,
  valuing_captures,
  recovering,
  searching,
  storing,
  writing_table
};

// A solve's thread count, instruction set and progress callback.
struct Workers {
  int threads = 1;
  InstructionSet instructions = best_instruction_set();
  // Called with the fraction of a stage that is done, from one thread at a time.
  std::function<void(Stage, double)> on_progress = [](Stage, double) {};

  void run(Stage stage, std::size_t jobs, const std::function<void(std::size_t)>& job) const {
    std::mutex mutex;
    std::size_t done = 0;
    in_parallel(threads, jobs, [&](std::size_t index) {
      job(index);
      const std::lock_guard lock(mutex);
      on_progress(stage, static_cast<double>(++done) / static_cast<double>(jobs));
    });
  }
};

}  // namespace tiaojia
