#pragma once

#include <algorithm>
#include <cstdint>

namespace tiaojia {

// Chooses whether to sweep or to follow, from the measured cost of each method's last use. A sweep
// costs about the same every ply. Following costs in proportion to the number of sources, the
// positions that it starts from. A fixed threshold would not work, because the cost per source
// varies tenfold during a solve.
class MethodChooser {
 public:
  explicit MethodChooser(double sweep_words)
      : sweep_seconds_(sweep_words * guessed_seconds_per_word) {}

  bool prefers_sweep(std::uint64_t sources) const {
    return static_cast<double>(sources) * seconds_per_source_ > sweep_seconds_;
  }

  // After a short trial, following is abandoned if the rest would take longer than a whole sweep.
  bool gives_up_following(double share_done, double seconds) const {
    return seconds > sweep_seconds_ * trial_share &&
           seconds * (1 - share_done) > sweep_seconds_ * share_done;
  }

  void note_sweep(double seconds) {
    sweep_seconds_ = seconds;
    // Lower the estimate after each sweep, so that following is eventually tried again.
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
