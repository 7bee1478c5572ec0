#include "engine/views/best_lines.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "engine/rules/notation.hpp"
#include "engine/views/game_view.hpp"

namespace tiaojia {
namespace {

constexpr std::int64_t max_lines = 10;
constexpr std::size_t max_line_plies = 12;

// Quick wins, slow wins, scores in pieces, slow losses, quick losses, no score.
std::pair<int, double> rank_of(const protocol::Info& line) {
  if (!line.score) return {3, 0};
  const auto value = static_cast<double>(line.score->value);
  if (!line.score->mate) return {1, -value};
  return {value > 0 ? 0 : 2, value};
}

}  // namespace

void BestLines::note(const protocol::Info& info) {
  if (info.nodes) nodes_ = info.nodes;
  const std::int64_t place = info.multipv.value_or(1);
  if (info.bound != protocol::ScoreBound::exact || place < 1 || place > max_lines) return;
  if (!info.score && info.pv.empty()) return;
  protocol::Info& line = lines_[place] = info;
  line.pv.resize(std::min(line.pv.size(), max_line_plies));
}

void BestLines::conclude(const std::string& move) {
  move_ = to_text(game_.variant().board, game_.parse_move(move));
  protocol::Info& first = lines_[1];
  if (!first.pv.empty() && first.pv[0] != move) first = {};
  if (first.pv.empty()) first.pv = {move};
}

PageJson BestLines::view() const {
  PageJson view = {{"lines", PageJson::array()}, {"done", move_.has_value()}};
  set_if_known(view, "nodes", nodes_);
  set_if_known(view, "move", move_);
  // While a depth is half reported, a move may stand in its old place and in its new one, and
  // scores of two depths stand side by side.
  std::set<std::string> first_moves;
  std::vector<protocol::Info> distinct;
  for (const auto& [place, info] : lines_) {
    if (!info.pv.empty() && first_moves.insert(info.pv[0]).second) distinct.push_back(info);
  }
  std::ranges::stable_sort(distinct, {}, rank_of);
  for (const protocol::Info& info : distinct) {
    PageJson line = {{"moves", line_view(game_, info.pv)}};
    if (line["moves"].empty()) continue;
    set_if_known(line, "depth", info.depth);
    if (info.score) {
      const std::int64_t value = info.score->value;
      const bool in_moves = info.score->mate && dialect_ == protocol::Dialect::uci;
      line[info.score->mate ? "mate" : "score"] =
          in_moves ? 2 * value - (value > 0 ? 1 : 0) : value;
    }
    view["lines"].push_back(std::move(line));
  }
  return view;
}

}  // namespace tiaojia
