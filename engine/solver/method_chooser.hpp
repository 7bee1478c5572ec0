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

  // Following is given up if, after a fair trial, what is left of it would outlast a whole sweep.
  bool gives_up_following(double share_done, double seconds) const {
    return seconds > sweep_seconds_ * trial_share &&
           seconds * (1 - share_done) > sweep_seconds_ * share_done;
  }

  void note_sweep(double seconds) {
    sweep_seconds_ = seconds;
    // Growing hope has following tried again now and then.
    seconds_per_source_ = std::max(seconds_per_source_ * 0.93, least_seconds_per_source);
  }
  void note_following(double sources, double seconds) {
    seconds_per_source_ = seconds / std::max(sources, 1.0);
  }

 private:
  static constexpr double guessed_seconds_per_word = 2e-9;
  static constexpr double least_seconds_per_source = 2e-7;
  static constexpr double trial_share = 0.04;

  double sweep_seconds_;
  double seconds_per_source_ = 2e-6;
};

}  // namespace tiaojia
