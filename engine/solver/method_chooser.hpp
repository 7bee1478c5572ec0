#pragma once

#include <algorithm>
#include <cstdint>

namespace tiaojia {

// Chooses between the two ways to settle a ply, which give the same result, by what each last cost.
// No fixed rule would do: following a position costs ten times more in some phases than in others.
class MethodChooser {
 public:
  explicit MethodChooser(double sweep_words)
      : sweep_seconds_(sweep_words * guessed_seconds_per_word) {}

  bool prefers_sweep(std::uint64_t sources) const {
    return static_cast<double>(sources) * seconds_per_source_ > sweep_seconds_;
  }

  void note_sweep(double seconds) {
    sweep_seconds_ = seconds;
    // Growing hope has following tried again now and then.
    seconds_per_source_ = std::max(seconds_per_source_ * 0.93, least_seconds_per_source);
  }
  void note_following(std::uint64_t sources, double seconds) {
    seconds_per_source_ = seconds / static_cast<double>(std::max<std::uint64_t>(sources, 1));
  }

 private:
  static constexpr double guessed_seconds_per_word = 6e-9;
  static constexpr double least_seconds_per_source = 4e-7;

  double sweep_seconds_;
  double seconds_per_source_ = 2e-6;
};

}  // namespace tiaojia
