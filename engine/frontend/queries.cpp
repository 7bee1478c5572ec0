#include "engine/frontend/queries.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "engine/rules/notation.hpp"
#include "engine/rules/rules_text.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {
namespace {

std::string moves_text(const Game& game) {
  std::vector<std::string> names;
  for (const Move move : game.legal_moves()) names.push_back(to_text(game.variant().board, move));
  return fmt::format("{}", fmt::join(names, " "));
}

std::string captures_text(const Game& game, std::string_view move) {
  std::vector<std::string> waves;
  for (const Bitboard wave :
       capture_waves(game.variant(), game.position(), game.parse_move(move))) {
    std::vector<std::string> names = game.variant().board.names(wave);
    std::ranges::sort(names);
    waves.push_back(fmt::format("{}", fmt::join(names, " ")));
  }
  return fmt::format("{}", fmt::join(waves, " / "));
}

std::string rules_on_one_line(const Variant& variant) {
  std::string text = describe_rules(variant);
  std::ranges::replace(text, '\n', ' ');
  return text;
}

std::uint64_t stoppable_perft(const Variant& variant, const Position& position, int depth,
                              const Budget& budget) {
  // From 4 on the usual boards down to 1 where a single node is slow.
  const int quick_depth =
      1 + static_cast<int>(std::bit_width<unsigned>(poll_interval(variant))) / 3;
  if (depth <= quick_depth) return perft(variant, position, depth);
  std::uint64_t total = 0;
  for (const Move move : legal_move_vector(variant, position)) {
    if (budget.exhausted(0)) break;
    total += stoppable_perft(variant, play(variant, position, move), depth - 1, budget);
  }
  return total;
}

}  // namespace

std::string answer_query(const Engine& engine, const protocol::Query& query) {
  const std::string topic = lower_case(query.topic);
  const Game& game = engine.game();
  if (topic == "p1turn") return game.position().side == Side::x ? "true" : "false";
  if (topic == "gameover") return game.over() ? "true" : "false";
  if (topic == "result") return std::string(to_text(game.outcome().result));
  if (topic == "reason") return std::string(to_text(game.outcome().ending));
  if (topic == "moves") return moves_text(game);
  if (topic == "fen") return game.fen();
  if (topic == "captures") return captures_text(game, query.argument);
  if (topic == "board") return to_json(game.variant());
  if (topic == "rules") return rules_on_one_line(game.variant());
  if (topic == "value") {
    const auto value = engine.tables().probe(game.position());
    return value ? to_text(*value) : "unknown";
  }
  throw std::invalid_argument("unknown query " + excerpt(query.topic) + "; try help");
}

bool divide_perft(const Game& game, std::int64_t depth, const Budget& budget,
                  const std::function<void(std::string)>& write) {
  if (depth < 0 || depth > max_perft_depth) {
    throw std::invalid_argument(
        fmt::format("the depth of perft must be from 0 to {}, not {}", max_perft_depth, depth));
  }
  const Variant& variant = game.variant();
  std::uint64_t total = depth == 0 ? 1 : 0;
  for (const Move move : depth == 0 ? MoveList() : legal_moves(variant, game.position())) {
    const std::uint64_t nodes = stoppable_perft(variant, play(variant, game.position(), move),
                                                static_cast<int>(depth) - 1, budget);
    if (budget.stopped()) return false;
    write(fmt::format("{}: {}", to_text(variant.board, move), nodes));
    total += nodes;
  }
  write(fmt::format("Nodes searched: {}", total));
  return true;
}

}  // namespace tiaojia
