#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "arena/display/display.hpp"
#include "arena/display/run_text.hpp"

namespace tiaojia::arena {
namespace {

/// An exam may take hours, so this reports faults at once and shows progress on a terminal.
class AnswersDisplay : public Display {
 public:
  using Display::Display;

  void show_plan() override {}

  void ended(const JobResult& result) override {
    const AnswerRecord& answer = *result.answer;
    if (answer.fault && faulty_.insert(result.job.p1).second)
      warn(fmt::format("{} has its first fault, which counts as a wrong answer: {}: {}",
                       name_in(run, result.job.p1), name_of(*answer.fault), answer.detail));
  }

  void refresh() override {
    if (on_terminal_)
      fmt::print(stderr, "{:3}%\r", 100 * run.share_done / std::max<std::int64_t>(run.share, 1));
  }

  void conclude(const RunResult& result) override {
    if (on_terminal_) std::fputs("    \r", stderr);
    print_output(result.summary);
  }

 private:
  std::set<int> faulty_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
};

}  // namespace

std::unique_ptr<Display> answers_display(const RunSnapshot& run) {
  return std::make_unique<AnswersDisplay>(run);
}

}  // namespace tiaojia::arena
