#include "engine/frontend/ugi_interpreter.hpp"

#include <cmath>

#include "engine/frontend/console.hpp"
#include "engine/frontend/options.hpp"
#include "engine/frontend/queries.hpp"
#include "engine/rules/board_text.hpp"
#include "engine/rules/notation.hpp"
#include "engine/support/text.hpp"
#include "protocol/words.hpp"

namespace tiaojia {
namespace {

constexpr std::string_view command_help =
    R"(ugi | uci                          list the options
isready                            answered by readyok
setoption name NAME value VALUE
uginewgame | ucinewgame
position startpos|fen FEN [moves M ...]
moves M ...                        play on from the current position
go [p1time|p2time|p1inc|p2inc|movetime MS] [movestogo|depth|nodes|mate N]
   [infinite] [ponder] [searchmoves M ...]
go perft N                         count the move sequences of length N
stop | ponderhit | quit
query p1turn|gameover|result|reason|moves|fen|value|board|rules
query captures M                   the points that move M would take
d                                  draw the board
Run "tiaojia --help" for the subcommands.)";

void write_error(std::string_view message) {
  write_line(to_line(protocol::Info{.text = "error: " + std::string(message)}));
}

// All of the moves, or none.
void play_moves(Game& game, const std::vector<std::string>& moves) {
  const std::size_t known = game.moves().size();
  try {
    for (const std::string& move : moves) game.play(move);
  } catch (const std::exception&) {
    while (game.moves().size() > known) game.undo();
    throw;
  }
}

}  // namespace

protocol::Command read_command(std::string_view line) {
  auto [command, skipped] = protocol::parse_line(line);
  if (!skipped.empty()) write_line(to_line(protocol::Info{.text = "skipped " + excerpt(skipped)}));
  return std::move(command);
}

void UgiInterpreter::execute(const UgiRequest& request, bool searching) {
  const protocol::Command& command = request.command;
  try {
    if (!request.position_line.empty()) {
      set_position(request.position_line);
    } else if (!std::holds_alternative<protocol::IsReady>(command)) {
      std::visit([this](const auto& message) { this->handle(message); }, command);
    } else if (!searching) {
      engine_.prepare();
    }
  } catch (const std::exception& error) {
    write_error(error.what());
    if (std::holds_alternative<protocol::Query>(command)) write_line("response error");
  }
  if (std::holds_alternative<protocol::IsReady>(command)) write_line("readyok");
}

void UgiInterpreter::report_variant_problem() {
  if (std::exchange(variant_unchecked_, false) && !engine_.variant_problem().empty()) {
    write_error(engine_.variant_problem());
  }
}

void UgiInterpreter::handle(const protocol::Handshake& handshake) {
  dialect_ = handshake.dialect;
  write_line(to_line(protocol::Id{"name", "Tiaojia " TIAOJIA_VERSION}));
  write_line(to_line(protocol::Id{"author", "the Tiaojia developers"}));
  for (const auto& option : declared_options(engine_, dialect_)) write_line(to_line(option));
  write_line(to_line(protocol::HandshakeDone{dialect_}));
}

void UgiInterpreter::handle(const protocol::NewGame&) {
  engine_.new_game();
  held_position_line_.clear();
  position_refused_ = moves_refused_ = false;
}

void UgiInterpreter::handle(const protocol::SetOption& option) {
  const std::string problem = engine_.variant_problem();
  held_position_line_.clear();
  set_option(engine_, option.name, option.value);
  variant_unchecked_ = variant_unchecked_ || engine_.variant_problem() != problem;
}

void UgiInterpreter::set_position(std::string_view line) {
  line = line.substr(0, line.find_last_not_of(" \t\r") + 1);
  const std::size_t held = held_position_line_.size();
  if (held != 0 && line.starts_with(held_position_line_) &&
      (line.size() == held || line[held] == ' ')) {
    position_refused_ = true;
    play_moves(engine_.game(), protocol::Words(line.substr(held)).rest_as_words());
    held_position_line_ += line.substr(held);
    position_refused_ = moves_refused_ = false;
    return;
  }
  std::visit([this](const auto& message) { this->handle(message); }, read_command(line));
  if (!position_refused_ && !engine_.game().moves().empty()) held_position_line_ = line;
}

void UgiInterpreter::handle(const protocol::SetPosition& position) {
  position_refused_ = true;
  const VariantPtr& variant = engine_.game().shared_variant();
  Game game(variant, position.fen ? parse_fen(variant->board, *position.fen) : variant->start);
  play_moves(game, position.moves);
  engine_.game() = std::move(game);
  held_position_line_.clear();
  position_refused_ = moves_refused_ = false;
}

void UgiInterpreter::handle(const protocol::PlayMoves& play) {
  if (position_refused_) throw std::invalid_argument("the last position was refused");
  moves_refused_ = true;
  play_moves(engine_.game(), play.moves);
  held_position_line_.clear();
  moves_refused_ = false;
}

void UgiInterpreter::handle(const protocol::Malformed& malformed) {
  write_error(malformed.problem);
  const std::string verb = lower_case(malformed.verb);
  if (verb == "position") position_refused_ = true;
  if (verb == "moves") moves_refused_ = true;
  if (verb == "query") write_line("response error");
  if (verb == "go") write_line(to_line(protocol::BestMove{std::string(protocol::no_move)}));
}

void UgiInterpreter::handle(const protocol::Query& query) const {
  write_line(to_line(protocol::Response{answer_query(engine_, query)}));
}

void UgiInterpreter::handle(const protocol::Display&) const {
  const Game& game = engine_.game();
  write_line(draw_board(game.variant(), game.position()) + "\nVariant: " + game.variant().name +
             "\nFen: " + game.fen());
}

void UgiInterpreter::handle(const protocol::Help&) { write_line(std::string(command_help)); }

bool UgiInterpreter::is_bounded(const protocol::Go& go) const {
  return go.perft || (!go.infinite && limits_of(go).any());
}

std::optional<protocol::BestMove> UgiInterpreter::search(const protocol::Go& go, Budget& budget) {
  try {
    if (position_refused_ || moves_refused_) {
      throw std::invalid_argument("the last position was refused; send another");
    }
    if (!go.perft) return choose_move(go, budget);
    if (!divide_perft(engine_.game(), *go.perft, budget, write_line)) {
      write_line("info string perft stopped");
    }
  } catch (const std::exception& error) {
    write_error(error.what());
  }
  if (go.perft) return {};
  return protocol::BestMove{std::string(protocol::no_move)};
}

protocol::BestMove UgiInterpreter::choose_move(const protocol::Go& go, Budget& budget) {
  const Game& game = engine_.game();
  if (game.over()) return {std::string(protocol::no_move)};
  budget.start(limits_of(go), engine_.move_overhead_ms);
  std::vector<Move> moves;
  for (const std::string& text : go.searchmoves) {
    try {
      const Move move = game.parse_move(text);
      if (std::ranges::count(moves, move) == 0) moves.push_back(move);
    } catch (const std::exception& error) {
      write_error(error.what());
    }
  }
  std::vector<Move> main_line;
  const Move move = engine_.think(budget, moves, [&](const Report& report) {
    if (report.line_number == 1) main_line = report.line;
    write_line(to_line(info_of(report, budget)));
  });
  const Board& board = game.variant().board;
  protocol::BestMove best{to_text(board, move)};
  // After a move that earns an extra turn, the next move is no reply to ponder on.
  if (engine_.announces_ponder_move && main_line.size() > 1 && main_line[0] == move &&
      play(game.variant(), game.position(), move).side != game.position().side) {
    best.ponder = to_text(board, main_line[1]);
  }
  return best;
}

Limits UgiInterpreter::limits_of(const protocol::Go& go) const {
  Limits limits{.depth = go.depth, .nodes = go.nodes};
  if (go.mate) {
    // Twice the plies of those moves, since reductions hide an end until the search is well past
    // it.
    limits.depth = std::min(4 * *go.mate, go.depth.value_or(4 * *go.mate));
  }
  if (go.infinite || !engine_.variant_problem().empty()) return limits;
  const bool first = engine_.game().position().side == Side::x;
  limits.clock = first ? go.p1time : go.p2time;
  limits.increment = first ? go.p1inc : go.p2inc;
  // A client that sends a clock awaits a move, even if the clock is the wrong side's.
  if (!limits.clock && !go.movetime) limits.clock = first ? go.p2time : go.p1time;
  limits.moves_to_go = go.movestogo;
  limits.movetime = go.movetime;
  return limits;
}

protocol::Info UgiInterpreter::info_of(const Report& report, const Budget& budget) const {
  const std::int64_t micros = std::max<std::int64_t>(budget.elapsed().count(), 1);
  protocol::Info info{
      .depth = report.depth,
      .seldepth = report.selective_depth,
      .multipv = report.line_number,
      .score = protocol::Score{false, report.centipieces},
      .nodes = report.nodes,
      .nps = std::llround(1e6 * static_cast<double>(report.nodes) / static_cast<double>(micros)),
      .hashfull = report.hash_permille,
      .tbhits = report.table_hits,
      .time = micros / 1000};
  if (const auto plies = report.end_in) {
    const int moves = *plies > 0 ? (*plies + 1) / 2 : std::min(*plies / 2, -1);
    info.score = protocol::Score{true, dialect_ == protocol::Dialect::uci ? moves : *plies};
  }
  for (const Move move : report.line) {
    info.pv.push_back(to_text(engine_.game().variant().board, move));
  }
  return info;
}

}  // namespace tiaojia
