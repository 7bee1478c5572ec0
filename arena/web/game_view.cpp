#include "arena/web/game_view.hpp"

#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia::arena {
namespace {

std::string stones_of(const Board& board, const Position& position) {
  std::string stones(board.size(), '.');
  for (const Point point : PointsOf(position.pieces(Side::x))) stones[point] = 'x';
  for (const Point point : PointsOf(position.pieces(Side::o))) stones[point] = 'o';
  return stones;
}

/// The points of the shortest free way, on a straight line if there is one; nothing for a leap.
Line path_of(const Variant& variant, const Position& position, Move move) {
  Line best;
  std::pair<bool, std::size_t> best_cost{true, max_points + 1};
  for (const Line& line : variant.board.lines()) {
    const auto from = std::ranges::find(line, move.from);
    const auto to = std::ranges::find(line, move.to);
    if (from == line.end() || to == line.end()) continue;
    Line path(std::min(from, to), std::max(from, to) + 1);
    if (to < from) std::ranges::reverse(path);
    const std::pair cost{std::ranges::count(variant.arcs, line) > 0, path.size()};
    if ((points_of(path) & position.occupied()) != bit(move.from) || cost >= best_cost) continue;
    if (!variant.switches.slide && path.size() > 2) continue;
    best = std::move(path);
    best_cost = cost;
  }
  return best;
}

PageJson point_names(const Board& board, const Line& points) {
  PageJson names = PageJson::array();
  for (const Point point : points) names.push_back(board.name(point));
  return names;
}

PageJson move_view(const Variant& variant, const Position& position, Move move) {
  const Board& board = variant.board;
  PageJson view = {{"text", to_text(board, move)}};
  if (move.is_pass()) return view;
  const Line path = path_of(variant, position, move);
  view["path"] = point_names(board, path.empty() ? Line{move.from, move.to} : path);
  if (path.empty()) view["leap"] = true;
  if (move.spared != no_point) view["spared"] = board.name(move.spared);
  for (const Bitboard wave : capture_waves(variant, position, move)) {
    view["waves"].push_back(board.names(wave));
  }
  return view;
}

PageJson value_view(Value value) { return {static_cast<int>(value.verdict), value.plies}; }

std::optional<Value> true_value(const Variant& variant, const Position& position,
                                const Tablebase& tables) {
  const auto value = tables.probe(position);
  return value ? std::optional(within_ply_limit(variant, position, *value)) : std::nullopt;
}

std::optional<Value> true_value_of(const Variant& variant, const Position& position, Move move,
                                   const Tablebase& tables) {
  const Position next = play(variant, position, move);
  const auto value = true_value(variant, next, tables);
  return value ? std::optional(value_of_move(position, next, *value)) : std::nullopt;
}

}  // namespace

PageJson variant_view(const Definition& variant) { return PageJson::parse(to_json(variant)); }

PageJson frames_of(const Game& game, const Tablebase& tables) {
  const Variant& variant = game.variant();
  PageJson frames = PageJson::array();
  for (std::size_t ply = 0; const Position& position : game.positions()) {
    PageJson frame = {{"stones", stones_of(variant.board, position)},
                      {"side", position.side == Side::x ? "x" : "o"}};
    if (ply > 0) {
      frame["move"] = move_view(variant, game.positions()[ply - 1], game.moves()[ply - 1]);
    }
    if (const auto value = true_value(variant, position, tables)) {
      frame["value"] = value_view(*value);
    }
    frames.push_back(std::move(frame));
    ++ply;
  }
  return frames;
}

PageJson choices_of(const Game& game, const Tablebase& tables) {
  PageJson choices = PageJson::array();
  for (const Move move : game.legal_moves()) {
    PageJson choice = move_view(game.variant(), game.position(), move);
    if (const auto value = true_value_of(game.variant(), game.position(), move, tables)) {
      choice["value"] = value_view(*value);
    }
    choices.push_back(std::move(choice));
  }
  return choices;
}

void mark_errors(PageJson& frames, const Game& game, GameResult result, const Tablebase& tables) {
  const Variant& variant = game.variant();
  const Side loser = result == GameResult::p1win ? Side::o : Side::x;
  std::optional<std::size_t> decisive;
  for (std::size_t ply = 0; ply < game.moves().size(); ++ply) {
    const Position& position = game.positions()[ply];
    const auto before = true_value(variant, position, tables);
    const auto after = true_value_of(variant, position, game.moves()[ply], tables);
    if (!before || !after || after->verdict >= before->verdict) continue;
    const MoveList moves = legal_moves(variant, position);
    const Move* best = std::ranges::find_if(
        moves, [&](Move move) { return true_value_of(variant, position, move, tables) == before; });
    if (best != moves.end()) frames[ply + 1]["better"] = move_view(variant, position, *best);
    if (after->verdict == Verdict::loss) {
      decisive = position.side == loser ? std::optional(ply) : std::nullopt;
    } else if (position.side != loser) {
      decisive.reset();  // the loser was let off
    }
  }
  if (decisive && result != GameResult::draw) frames[*decisive + 1]["decisive"] = true;
}

void add_move_stats(PageJson& object, const MoveStats& stats) {
  set_if_known(object, "score", stats.score);
  set_if_known(object, "mate", stats.mate);
  set_if_known(object, "depth", stats.depth);
  set_if_known(object, "nodes", stats.nodes);
  set_if_known(object, "micros", stats.micros);
}

}  // namespace tiaojia::arena
