#pragma once

#include <chrono>
#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <utility>

namespace tiaojia::arena {

/// The latest lines exchanged with an engine. They are buffered in bounded memory, so that no file
/// or lock is touched while a clock runs.
class Transcript {
 public:
  struct Line {
    std::chrono::system_clock::time_point time;
    bool to_engine = false;
    std::string text;
  };
  struct Excerpt {
    std::deque<Line> lines;
    std::size_t left_out = 0;  ///< Lines that were dropped from the middle.
    std::size_t gap = 0;       ///< The index in `lines` where they were dropped.
  };

  /// Keeps the first and the last `lines_at_each_end` lines.
  explicit Transcript(std::size_t lines_at_each_end) : kept_(lines_at_each_end) {}

  void add(bool to_engine, std::string_view text) {
    constexpr std::size_t longest_from_engine = 4000;
    if (!to_engine) text = text.substr(0, longest_from_engine);
    Line line{std::chrono::system_clock::now(), to_engine, std::string(text)};
    (held_.lines.size() < kept_ ? held_.lines : tail_).push_back(std::move(line));
    if (tail_.size() > kept_) {
      tail_.pop_front();
      ++held_.left_out;
    }
  }

  /// What was added since the last call.
  Excerpt take() {
    held_.gap = held_.lines.size();
    for (Line& line : tail_) held_.lines.push_back(std::move(line));
    tail_.clear();
    return std::exchange(held_, {});
  }

 private:
  std::size_t kept_;
  Excerpt held_;
  std::deque<Line> tail_;
};

}  // namespace tiaojia::arena
