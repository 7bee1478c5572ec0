#include "arena/web/analysis.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "arena/base/unicode.hpp"
#include "arena/match/builtin_arbiter.hpp"
#include "arena/web/game_view.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::chrono::milliseconds time_between_updates{100};
constexpr std::chrono::seconds time_to_stop{1};
constexpr std::int64_t most_lines = 10;
constexpr std::size_t most_line_plies = 12;

/// What an engine has said so far of one position.
class BestLines {
 public:
  BestLines(const Game& game, bool mate_in_moves) : game_(game), mate_in_moves_(mate_in_moves) {}

  void note(const protocol::Info& info) {
    if (info.nodes) nodes_ = info.nodes;
    const std::int64_t place = info.multipv.value_or(1);
    if (info.bound != protocol::ScoreBound::exact || place < 1 || place > most_lines) return;
    if (!info.score && info.pv.empty()) return;
    protocol::Info& line = lines_[place] = info;
    line.pv.resize(std::min(line.pv.size(), most_line_plies));
  }

  /// An engine need not have named its move before, or may have changed its mind.
  void conclude(const std::string& move) {
    game_.parse_move(move);
    protocol::Info& first = lines_[1];
    if (!first.pv.empty() && first.pv[0] != move) first = {};
    if (first.pv.empty()) first.pv = {move};
  }

  PageJson view(bool done) const {
    PageJson view = {{"lines", PageJson::array()}, {"done", done}};
    set_if_known(view, "nodes", nodes_);
    // While a depth is half reported, a move may stand in its old place and in its new one.
    std::set<std::string> first_moves;
    for (const auto& [place, info] : lines_) {
      PageJson line = {{"moves", line_view(game_, info.pv)}};
      if (line["moves"].empty() || !first_moves.insert(info.pv[0]).second) continue;
      set_if_known(line, "depth", info.depth);
      if (info.score) {
        const std::int64_t value = info.score->value;
        line[info.score->mate ? "mate" : "score"] =
            info.score->mate && mate_in_moves_ ? 2 * value - (value > 0 ? 1 : 0) : value;
      }
      view["lines"].push_back(std::move(line));
    }
    return view;
  }

 private:
  const Game& game_;
  bool mate_in_moves_;
  std::map<std::int64_t, protocol::Info> lines_;
  std::optional<std::int64_t> nodes_;
};

}  // namespace

void analyse(Engine& engine, const Game& game, const protocol::Go& go, Micros allowance,
             const AnalysisSink& sink, std::string& complaint) {
  BestLines lines(game, engine.settings().speaks_uci);
  bool stale = true;
  std::string best;
  const auto take_reply = [&](const protocol::Reply& reply) {
    if (stale) {
      stale = !std::holds_alternative<protocol::ReadyOk>(reply);
      return false;
    }
    if (const auto* info = std::get_if<protocol::Info>(&reply)) {
      lines.note(*info);
      if (info->text.starts_with("error")) complaint = printable(info->text, 300);
    }
    const auto* answer = std::get_if<protocol::BestMove>(&reply);
    if (answer != nullptr) best = answer->move;
    return answer != nullptr;
  };
  const Deadline deadline = SteadyClock::now() + allowance;
  std::string request = "isready\n" + engine.search_lines(BuiltinArbiter(game), go);
  while (!engine.exchange(std::exchange(request, ""), time_between_updates, take_reply)) {
    if (SteadyClock::now() > deadline) {
      throw engine.stall(fmt::format("no bestmove within {} s", seconds_text(allowance)));
    }
    if (sink(lines.view(false))) continue;
    if (engine.exchange("stop\n", time_to_stop, take_reply)) return;
    throw engine.stall("it does not stop");
  }
  lines.conclude(best);
  sink(lines.view(true));
}

}  // namespace tiaojia::arena
