#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "engine/solver/retrograde.hpp"

// What `tiaojia solve` says on standard error while it works.
namespace tiaojia {

// To two figures or so: "40 s", "25 min", "3.5 h".
std::string duration_text(double seconds);

// On a terminal, rewrites one line in place. Otherwise prints a line for each ply, and extra lines
// during a slow ply.
class SolveProgress {
 public:
  explicit SolveProgress(const Variant& variant);
  SolveProgress(const SolveProgress&) = delete;
  SolveProgress& operator=(const SolveProgress&) = delete;
  ~SolveProgress();

  void begin_table(int pieces);
  void show_stage(Stage stage, double share);
  void end_ply(const PlyDone& done);

 private:
  using Clock = std::chrono::steady_clock;

  double plies_left() const;
  void show(const std::string& text);

  const Variant& variant_;
  bool terminal_;
  int pieces_ = 0;
  bool resumed_ = false;
  std::vector<double> settled_;  // by ply
  Clock::time_point last_ply_;
  Clock::time_point last_shown_;
  double seconds_per_ply_ = 0;
  int timed_ = 0;
};

// Prints a line every ten seconds, so a quick check prints nothing.
class VerifyProgress {
 public:
  void operator()(double share);

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double last_shown_ = 0;
};

}  // namespace tiaojia
