#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <map>
#include <utility>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/display/display.hpp"
#include "arena/display/run_text.hpp"

namespace tiaojia::arena {
namespace {

constexpr int bar_width = 24;
constexpr std::chrono::milliseconds time_between_frames{200};
constexpr std::int64_t forfeits_shown_per_player = 3;

std::string games_bar(const RunSnapshot& run) {
  const double rate = run.played_now / std::max(run.seconds, 1e-3);
  const std::string speed =
      rate >= 1 ? fmt::format("{:.1f} games/s", rate) : fmt::format("{:.1f} games/min", 60 * rate);
  if (run.share == 0) {
    return fmt::format("{}  {}  {} so far\n", counted(run.share_done, "game"), speed,
                       duration_text(run.seconds));
  }
  const auto filled = static_cast<std::size_t>(bar_width * run.share_done / run.share);
  return fmt::format("[{:.<{}}] {}/{}  {}  {} left\n", std::string(filled, '#'), bar_width,
                     run.share_done, run.share, speed,
                     rate > 0 ? duration_text((run.share - run.share_done) / rate) : "--:--:--");
}

std::string test_bar(const RunSnapshot& run) {
  const auto test = run.test();
  if (!test) return "";
  const double place = (test->llr - test->lower_bound) / (test->upper_bound - test->lower_bound);
  std::string scale(bar_width, '-');
  scale[std::lround(std::clamp(place, 0.0, 1.0) * (bar_width - 1))] = '*';
  return fmt::format("H0 |{}| H1\n", scale);
}

/// Keeps a block of updating lines below the permanent output.
class TerminalDisplay : public Display {
 public:
  using Display::Display;

  void ended(const JobResult& played) override {
    if (!is_forfeit(played.game->reason)) return;
    const int loser = played.game->result == GameResult::p2win ? played.job.p1 : played.job.p2;
    const std::int64_t nth = ++forfeits_[loser];
    if (nth > forfeits_shown_per_player) return;
    erase();
    print_output(finished_line(run, played));
    if (nth == forfeits_shown_per_player) {
      print_output(
          fmt::format("Further forfeits of {} are stored but not shown.\n", name_in(run, loser)));
    }
  }

  void warn(const std::string& text) override {
    erase();
    Display::warn(text);
  }

  void refresh() override {
    if (live_lines_ > 0 && std::chrono::steady_clock::now() - drawn_at_ < time_between_frames)
      return;
    winsize size{};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    const int columns = size.ws_col > 0 ? size.ws_col : 80;
    // A line that wraps, or scrolls off the top, could not be erased.
    const std::size_t room = std::max((size.ws_row > 0 ? size.ws_row : 24) - 1, 1);
    const std::string frame =
        (run.players.size() == 2 ? match_lines(run) + test_bar(run)
                                 : standings_text(run, std::max<std::size_t>(room, 3) - 2)) +
        hosts_text(run.hosts) + games_bar(run);
    erase();
    std::string text;
    for (std::string_view rest = frame; !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      rest.remove_prefix(line.size() + 1);
      if (live_lines_ + 1 >= room && !rest.empty()) continue;
      text.append(clip_to_width(line, columns - 1)).append("\n");
      ++live_lines_;
    }
    print_output(text);
    drawn_at_ = std::chrono::steady_clock::now();
    Display::refresh();
  }

  void conclude(const RunResult& result) override {
    erase();
    Display::conclude(result);
  }

 private:
  void erase() {
    if (live_lines_ > 0)
      std::fputs(fmt::format("\r\x1b[{}A\x1b[J", std::exchange(live_lines_, 0)).c_str(), stdout);
  }

  std::size_t live_lines_ = 0;
  std::chrono::steady_clock::time_point drawn_at_;
  std::map<int, std::int64_t> forfeits_;
};

}  // namespace

std::unique_ptr<Display> terminal_display(const RunSnapshot& run) {
  return std::make_unique<TerminalDisplay>(run);
}

}  // namespace tiaojia::arena
