#include "arena/model/public_detail.hpp"

#include <algorithm>

namespace tiaojia::arena {

std::string public_detail(EndReason reason, std::string_view detail) {
  if (reason == EndReason::illegal_move) return "";
  detail = detail.substr(0, std::min(detail.find("; stderr: "), detail.find("; it said: ")));
  const bool may_name_a_file = is_forfeit(reason) && detail.find('/') != std::string_view::npos;
  return may_name_a_file ? "" : std::string(detail);
}

std::string outcome_for(const GameRecord& game, int side) {
  const bool lost = game.result == loss_for(side);
  std::string cause(game.reason == EndReason::unknown ? "" : name_of(game.reason));
  if (!game.detail.empty() && (lost || !is_forfeit(game.reason)))
    cause += (cause.empty() ? "" : ": ") + game.detail;
  const std::string outcome = lost ? "lost" : game.result == GameResult::draw ? "drawn" : "won";
  return cause.empty() ? outcome : outcome + " (" + cause + ")";
}

}  // namespace tiaojia::arena
