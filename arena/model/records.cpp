#include "arena/model/records.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <ctime>

#include "arena/base/digest.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::array<std::string_view, 10> end_reason_names = {
    "unknown",      "captured", "blocked",      "repetition", "ply-limit",
    "adjudication", "time",     "illegal-move", "crash",      "stall"};

}  // namespace

std::string_view name_of(GameResult result) {
  return result == GameResult::draw ? "draw" : result == GameResult::p1win ? "p1win" : "p2win";
}

std::string_view score_text(GameResult result) {
  return result == GameResult::draw ? "1/2-1/2" : result == GameResult::p1win ? "1-0" : "0-1";
}

std::string_view name_of(EndReason reason) {
  const auto index = static_cast<std::size_t>(reason);
  return end_reason_names[index < end_reason_names.size() ? index : 0];
}

std::optional<EndReason> end_reason_named(std::string_view name) {
  const auto* found = std::find(end_reason_names.begin(), end_reason_names.end(), name);
  if (found == end_reason_names.end()) return std::nullopt;
  return static_cast<EndReason>(found - end_reason_names.begin());
}

std::string utc_now() { return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))); }

std::int64_t count_plies(std::string_view moves) {
  return moves.empty() ? 0 : 1 + std::ranges::count(moves, ' ');
}

std::uint64_t line_hash(std::string_view opening, std::string_view moves) {
  if (moves.empty()) return 0;
  return std::max<std::uint64_t>(1, short_digest(std::string(opening).append("\n").append(moves)));
}

}  // namespace tiaojia::arena
