#include "arena/formats/move_comment.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <limits>
#include <optional>

#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

using Statistic = std::optional<std::int64_t>;

std::uint64_t magnitude(std::int64_t value) {
  return value < 0 ? 0 - static_cast<std::uint64_t>(value) : value;
}

/// The number in units of 10^-places; further digits are dropped.
Statistic parse_decimal(std::string_view text, std::size_t places = 0) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const std::size_t point = std::min(text.find('.'), text.size());
  std::string fraction(text.substr(std::min(point + 1, text.size())));
  if (point == 0 || fraction.find_first_not_of("0123456789") != std::string::npos) return {};
  fraction.resize(places, '0');
  const std::string digits = std::string(text.substr(0, point)) + fraction;
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc() || end != digits.data() + digits.size()) return {};
  return value;
}

/// "1:02:03.5" in units of 10^-places seconds.
Statistic parse_clock(std::string_view text, std::size_t places) {
  const bool negative = text.starts_with('-');
  std::int64_t total = 0;
  for (const std::string_view part : split_at(text.substr(negative ? 1 : 0), ":")) {
    const Statistic value = parse_decimal(part, places);
    if (!value || *value < 0 || total > (std::numeric_limits<std::int64_t>::max() - *value) / 60) {
      return {};
    }
    total = total * 60 + *value;
  }
  return negative ? -total : total;
}

/// "+0.12/7", "-M5/20" or "+0.12".
void parse_evaluation(std::string_view word, MoveStats& stats) {
  const std::size_t slash = word.find('/');
  const std::string_view score = word.substr(0, slash);
  const Statistic depth =
      slash == std::string_view::npos ? Statistic() : parse_decimal(word.substr(slash + 1));
  const bool is_signed = score.starts_with('+') || score.starts_with('-');
  if (!is_signed && !depth) return;
  const bool is_mate = is_signed && score.substr(1).starts_with('M');
  if (!is_mate && score.find('.') == std::string_view::npos) return;
  Statistic& value = is_mate ? stats.mate : stats.score;
  value =
      is_mate ? parse_decimal(score[0] + std::string(score.substr(2))) : parse_decimal(score, 2);
  if (depth && value) stats.depth = depth;
}

/// OpenBench's "+0.25 12/19 80 40000": score, depth and selective depth, milliseconds and nodes.
std::optional<MoveStats> parse_openbench_comment(const std::vector<std::string_view>& words) {
  if (words.size() < 4 || words[1].find('/') == std::string_view::npos) return {};
  MoveStats stats{.micros = parse_decimal(words[2], 3), .nodes = parse_decimal(words[3])};
  parse_evaluation(fmt::format("{}/{}", words[0], words[1].substr(0, words[1].find('/'))), stats);
  return stats.micros && stats.nodes && stats.depth ? std::optional(stats) : std::nullopt;
}

}  // namespace

std::string move_comment(const MoveStats& stats) {
  std::vector<std::string> words;
  const auto minus = [](std::int64_t value, const char* otherwise) {
    return value < 0 ? "-" : otherwise;
  };
  if (const auto mate = stats.mate) {
    words.push_back(fmt::format("{}M{}", *mate > 0 ? "+" : "-", magnitude(*mate)));
  }
  if (const auto score = stats.score) {
    words.push_back(fmt::format("{}{}.{:02}", minus(*score, "+"), magnitude(*score) / 100,
                                magnitude(*score) % 100));
  }
  if (stats.depth && words.empty()) {
    words.push_back(fmt::format("d={}", *stats.depth));
  } else if (stats.depth) {
    words[0] += fmt::format("/{}", *stats.depth);
  }
  if (const auto micros = stats.micros) {
    words.push_back(fmt::format("{}{}.{:06}s", minus(*micros, ""), magnitude(*micros) / 1'000'000,
                                magnitude(*micros) % 1'000'000));
  }
  if (stats.nodes) words.push_back(fmt::format("n={}", *stats.nodes));
  if (stats.clock_ms) {
    const std::uint64_t ms = magnitude(*stats.clock_ms);
    words.push_back(fmt::format("[%clk {}{}:{:02}:{:02}.{:03}]", minus(*stats.clock_ms, ""),
                                ms / 3'600'000, ms / 60'000 % 60, ms / 1000 % 60, ms % 1000));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

MoveStats parse_move_comment(std::string_view comment) {
  const std::vector<std::string_view> words = split_at(comment, " \t,[]");
  if (const auto stats = parse_openbench_comment(words)) return *stats;
  MoveStats stats;
  std::string_view previous;
  for (const std::string_view word : words) {
    const std::string_view without_unit = word.substr(0, word.size() - 1);
    if (previous == "%clk") {
      stats.clock_ms = parse_clock(word, 3);
    } else if (previous == "%emt") {
      stats.micros = parse_clock(word, 6);
    } else if (word.starts_with("n=")) {
      stats.nodes = parse_decimal(word.substr(2));
    } else if (word.starts_with("d=")) {
      stats.depth = parse_decimal(word.substr(2));
    } else if (word.starts_with("tl=") && word.ends_with('s')) {
      stats.clock_ms = parse_decimal(without_unit.substr(3), 3);
    } else if (word.starts_with("mt=")) {
      stats.micros = word.find(':') == std::string_view::npos ? parse_decimal(word.substr(3), 3)
                                                              : parse_clock(word.substr(3), 6);
    } else if (word == "ms") {
      if (!stats.micros) stats.micros = parse_decimal(previous, 3);
    } else if (word.ends_with("ms")) {
      if (!stats.micros) stats.micros = parse_decimal(word.substr(0, word.size() - 2), 3);
    } else if (word.ends_with('s')) {
      if (!stats.micros) stats.micros = parse_decimal(without_unit, 6);
    } else if (!previous.starts_with('%')) {
      parse_evaluation(word, stats);
    }
    previous = word;
  }
  return stats;
}

}  // namespace tiaojia::arena
