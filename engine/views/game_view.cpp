#include "engine/views/game_view.hpp"

#include <algorithm>
#include <span>

#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/solver/game_audit.hpp"

namespace tiaojia {
namespace {

// The points of the shortest free way, on a straight line if there is one; nothing for a leap.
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

}  // namespace

std::string stones_of(const Board& board, const Position& position) {
  std::string stones(board.size(), '.');
  for (const Point point : PointsOf(position.pieces(Side::x))) stones[point] = 'x';
  for (const Point point : PointsOf(position.pieces(Side::o))) stones[point] = 'o';
  return stones;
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

PageJson variant_view(const Definition& variant) { return PageJson::parse(to_json(variant)); }

PageJson frames_of(const Game& game) {
  const Variant& variant = game.variant();
  PageJson frames = PageJson::array();
  for (const Position& position : game.positions()) {
    PageJson frame = {{"stones", stones_of(variant.board, position)},
                      {"side", position.side == Side::x ? "x" : "o"},
                      {"ply", position.ply}};
    if (const std::size_t ply = frames.size(); ply > 0) {
      frame["move"] = move_view(variant, game.positions()[ply - 1], game.moves()[ply - 1]);
    }
    frames.push_back(std::move(frame));
  }
  return frames;
}

PageJson choices_of(Game game, const Tablebase& tables) {
  const Position position = game.position();
  PageJson choices = PageJson::array();
  for (const Move move : game.legal_moves()) {
    choices.push_back(move_view(game.variant(), position, move));
    const Position next = play(game.variant(), position, move);
    if (game.history().occurrences(next) > 0) choices.back()["repeats"] = true;
    if (tables.probe(position) && tables.probe(next)) {
      choices.back()["value"] = value_view(value_of_playing(game, move, tables));
    }
  }
  return choices;
}

PageJson line_view(Game game, const std::vector<std::string>& moves) {
  PageJson line = PageJson::array();
  for (const std::string& text : moves) {
    try {
      const Move move = game.parse_move(text);
      line.push_back(move_view(game.variant(), game.position(), move));
      game.play(move);
    } catch (const RulesError&) {
      break;
    }
  }
  return line;
}

void add_last_value(PageJson& frames, Game game, const Tablebase& tables) {
  if (tables.probe(game.position()))
    frames.back()["value"] = value_view(value_in_game(game, tables));
}

void add_audit(PageJson& frames, const Game& game, Result result, const Tablebase& tables) {
  // Where pieces leave the board, the tables may begin later than the game.
  const auto& positions = game.positions();
  const auto known = std::ranges::find_if(
      positions, [&](const Position& position) { return tables.probe(position).has_value(); });
  if (known == positions.end()) return;
  const std::size_t first = known - positions.begin();
  Game rest(game.shared_variant(), *known);
  for (const Move move : std::span(game.moves()).subspan(first)) rest.play(move);
  const GameAudit audit = audit_game(rest, tables);
  for (std::size_t ply = first; const MoveAudit& move : audit.moves) {
    frames[ply]["value"] = value_view(move.before);
    if (move.better) {
      frames[ply + 1]["better"] = move_view(game.variant(), game.positions()[ply], *move.better);
    }
    ++ply;
  }
  add_last_value(frames, game, tables);
  if (audit.moves.empty()) return;
  const Result end = result != Result::none
                         ? result
                         : result_of(audit.moves.back().after, audit.moves.back().mover);
  const auto ply = end == Result::draw ? std::nullopt : audit.deciding_move(end);
  if (ply) frames[first + *ply + 1]["decisive"] = true;
}

}  // namespace tiaojia
