#include "arena/cli/list_flags.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/settings/values.hpp"
#include "ratings/rating_list.hpp"

namespace tiaojia::arena {

void declare_list_flags(Command& command, std::vector<std::string>& anchors, bool& latest) {
  command.flags.add_option("--anchor", anchors, "Fix a player's rating; otherwise the mean is 0")
      ->type_name("NAME=ELO");
  command.flags.add_flag("--latest", latest, "List only the newest version of each name");
}

double parse_elo(std::string_view text, std::string_view flag, int limit) {
  try {
    if (const double elo = parse_real(text); std::abs(elo) <= limit) return elo;
    throw UsageError(fmt::format("'{0}' is not between -{1} and {1}", printable(text), limit));
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("{}: {}", flag, error.what()));
  }
}

std::vector<std::pair<std::string, double>> parse_anchors(const std::vector<std::string>& given) {
  std::vector<std::pair<std::string, double>> anchors;
  for (const std::string& anchor : given) {
    const std::size_t equals = anchor.rfind('=');
    if (equals == std::string::npos) {
      throw UsageError(fmt::format("-anchor takes NAME=ELO, not '{}'", printable(anchor)));
    }
    const std::string name = anchor.substr(0, equals);
    for (const auto& [earlier, elo] : anchors) {
      if (earlier == name) throw UsageError(fmt::format("'{}' is anchored twice", printable(name)));
    }
    anchors.emplace_back(name,
                         parse_elo(anchor.substr(equals + 1), "-anchor", ratings::max_anchor_elo));
  }
  return anchors;
}

}  // namespace tiaojia::arena
