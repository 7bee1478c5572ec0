#include "arena/formats/foreign_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

#include "arena/base/console.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/formats/portable_game.hpp"

namespace tiaojia::arena {
namespace {

/// Returns -1 if the text is not a score.
int half_points_written(std::string_view score) {
  if (score == "1/2" || score == "½" || score == "=") return 1;
  if (score.find('.') != std::string_view::npos)
    score = score.substr(0, score.find_last_not_of('0') + 1);
  if (score.ends_with('.')) score.remove_suffix(1);
  return score == "1" ? 2 : score == "0" ? 0 : score == "0.5" || score == ".5" ? 1 : -1;
}

}  // namespace

std::optional<GameResult> foreign_result(std::string_view text) {
  if (text == "1-0") return GameResult::p1win;
  if (text == "0-1") return GameResult::p2win;
  if (text == "1/2-1/2") return GameResult::draw;
  for (const GameResult result : {GameResult::p1win, GameResult::draw, GameResult::p2win}) {
    if (same_ignoring_case(trimmed(text), name_of(result))) return result;
  }
  std::string plain = normalized_name(text);
  std::erase(plain, ' ');
  std::ranges::replace(plain, ',', '.');
  for (const std::string_view mark : {"-", ":", "：", "–", "—", "−", "－", "‑"}) {
    const std::size_t at = plain.find(mark);
    if (at == std::string::npos) continue;
    const int first = half_points_written(plain.substr(0, at));
    const bool adds_up =
        first >= 0 && first + half_points_written(plain.substr(at + mark.size())) == 2;
    return adds_up ? std::optional(static_cast<GameResult>(first)) : std::nullopt;
  }
  const int alone = half_points_written(plain);
  return alone >= 0 ? std::optional(static_cast<GameResult>(alone)) : std::nullopt;
}

bool is_bye(std::string_view name) {
  static constexpr std::array<std::string_view, 6> byes = {"bye",       "(bye)", "-bye-",
                                                           "spielfrei", "轮空",  "輪空"};
  return std::ranges::any_of(
      byes, [&](auto bye) { return name.size() == bye.size() && same_ignoring_case(name, bye); });
}

std::string foreign_variant_name(std::string_view text) {
  std::string name = lower_case(text);
  if (name.empty() || name == "chess" || name == "normal" || name == "from position") {
    return "standard";
  }
  const std::string_view ours = builtin_name(text);
  return ours.empty() ? name : std::string(ours);
}

EndReason foreign_end_reason(std::string_view text) {
  using enum EndReason;
  static const std::map<std::string, EndReason> reasons = {{"time", time},
                                                           {"time forfeit", time},
                                                           {"timeout", time},
                                                           {"time out", time},
                                                           {"illegal", illegal_move},
                                                           {"illegal move", illegal_move},
                                                           {"rules infraction", illegal_move},
                                                           {"abandoned", crash},
                                                           {"crash", crash},
                                                           {"disconnect", crash},
                                                           {"disconnected", crash},
                                                           {"stall", stall},
                                                           {"stalled connection", stall},
                                                           {"unresponsive", stall},
                                                           {"adjudication", adjudication},
                                                           {"adjudicated", adjudication}};
  const std::string words = lower_case(trimmed(text));
  if (words.ends_with(" on time")) return time;
  const auto known = reasons.find(words);
  return known == reasons.end() ? unknown : known->second;
}

void warn_of_letter_case(const std::vector<std::string>& names,
                         const std::vector<std::string>& others) {
  std::map<std::string, std::string_view> spellings;
  for (const std::string& other : others) spellings.emplace(case_folded(other), other);
  for (const std::string& name : names) {
    const std::string_view first = spellings.emplace(case_folded(name), name).first->second;
    if (first == name) continue;
    warn_once(fmt::format("'{}' and '{}' differ only in letter case, and count as two players",
                          printable(first), printable(name)));
  }
}

}  // namespace tiaojia::arena
