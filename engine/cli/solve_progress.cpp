#include "engine/cli/solve_progress.hpp"

#include <fmt/format.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "engine/solver/resources.hpp"
#include "engine/support/platform.hpp"

namespace tiaojia {
namespace {

constexpr const char* clear_line = "\r\x1b[K";

std::string stage_text(Stage stage, std::size_t ply) {
  switch (stage) {
    case Stage::reading_journal:
      return "reading the journal";
    case Stage::valuing_captures:
      return "valuing the captures";
    case Stage::recovering:
      return fmt::format("recovering ply {}", ply);
    case Stage::searching:
      return fmt::format("searching ply {}", ply);
    case Stage::storing:
      return fmt::format("storing ply {}", ply);
    case Stage::writing_table:
      break;
  }
  return "writing the table";
}

}  // namespace

std::string duration_text(double seconds) {
  if (seconds < 120) return fmt::format("{:.0f} s", std::max(seconds, 1.0));
  if (seconds < 2 * 3600) return fmt::format("{:.0f} min", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.0f} days", seconds / (24 * 3600));
}

SolveProgress::SolveProgress(const Variant& variant)
    : variant_(variant), terminal_(platform::standard_error_is_terminal()) {}

SolveProgress::~SolveProgress() {
  if (terminal_) fmt::print(stderr, "{}", clear_line);
}

void SolveProgress::begin_table(int pieces) {
  pieces_ = pieces;
  settled_.clear();
  timed_ = 0;
  last_ply_ = Clock::now();
  show(fmt::format("about {:.3g} positions to store", estimated_entries(variant_, pieces)));
}

void SolveProgress::show_stage(Stage stage, double share) {
  // Most plies finish sooner and print their own, more useful line.
  constexpr std::chrono::seconds longest_silence(5);
  if (Clock::now() - last_shown_ < longest_silence) return;
  show(fmt::format("{}, {:.0f}% done", stage_text(stage, settled_.size()), 100 * share));
}

void SolveProgress::end_ply(const PlyDone& done) {
  settled_.push_back(static_cast<double>(done.settled));
  const auto now = Clock::now();
  const double seconds = std::chrono::duration<double>(now - std::exchange(last_ply_, now)).count();
  if (done.recovered) {
    resumed_ = true;
    return;
  }
  if (std::exchange(resumed_, false)) {
    fmt::print(stderr, "{}Resumed at ply {}.\n", terminal_ ? clear_line : "", done.ply);
  }
  seconds_per_ply_ += (seconds - seconds_per_ply_) / std::min(++timed_, 10);
  const double total = std::accumulate(settled_.begin(), settled_.end(), 0.0);
  show(fmt::format("ply {}, {:.1f}% settled, about {} left", done.ply,
                   std::min(100 * total / estimated_entries(variant_, pieces_), 100.0),
                   duration_text(plies_left() * seconds_per_ply_)));
}

// The number of plies is unknown until the end. Once each ply settles fewer positions than before,
// extrapolate that decay to zero. Until then, assume 150 plies in all, or twice the plies so far if
// that is more.
double SolveProgress::plies_left() const {
  constexpr int span = 6;
  const auto plies = static_cast<double>(settled_.size());
  const double cautious = std::max(150 - plies, plies);
  if (std::ssize(settled_) < 2L * span) return cautious;
  const double recent = std::accumulate(settled_.end() - span, settled_.end(), 1.0);
  const double before = std::accumulate(settled_.end() - 2L * span, settled_.end() - span, 1.0);
  if (recent >= before) return cautious;
  return std::min(span * std::log(recent) / std::log(before / recent), cautious);
}

void SolveProgress::show(const std::string& text) {
  last_shown_ = Clock::now();
  fmt::print(stderr, "{}{}, {} pieces: {}{}", terminal_ ? clear_line : "", variant_.name, pieces_,
             text, terminal_ ? "" : "\n");
}

void VerifyProgress::operator()(double share) {
  const double seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  if (seconds < last_shown_ + 10) return;
  last_shown_ = seconds;
  fmt::print(stderr, "{:.1f}% verified, about {} left\n", 100 * share,
             duration_text(seconds / share - seconds));
}

}  // namespace tiaojia
