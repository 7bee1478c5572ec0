#include "arena/check/probes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/unicode.hpp"
#include "arena/match/builtin_arbiter.hpp"
#include "arena/match/referee.hpp"
#include "engine/rules/error.hpp"

namespace tiaojia::arena {
namespace {

using namespace std::chrono_literals;

constexpr Micros patience_for_reply = 2s;
constexpr std::size_t sample_plies = 8;

template <typename Kind>
bool reply_is(const protocol::Reply& reply) {
  return std::holds_alternative<Kind>(reply);
}

/// The user's limits, or else a short search with a generous time margin.
MoveLimits limits_for_probes(const Engine& engine) {
  if (!engine.settings().search_limits_text().empty()) return engine.settings().limits;
  return {.move_time = 10ms, .time_margin = 10s};
}

Answer ask_for_move(Engine& engine, const Game& game, const MoveLimits& limits) {
  const GameClock clock(limits);
  Answer answer =
      engine.search(BuiltinArbiter(game), go_command({clock, clock}, 0), clock.allowance());
  try {
    game.parse_move(answer.move);
  } catch (const RulesError& error) {
    throw ProbeFailure(fmt::format("in {}: {}", game.fen(), printable(error.what())));
  }
  return answer;
}

void play_at_random(Game& game, Random& random) {
  game.play(random_move(game.variant(), game.position(), random));
}

/// Sample games: the start, each side to move, and rare turns that a bot's author may forget.
std::vector<Game> sample_games(const VariantPtr& variant) {
  std::vector<Game> samples;
  std::array<bool, 3> has_rare_turn{};
  Random random(1);
  for (int played = 0; played < 50; ++played) {
    for (Game game(variant); !game.over(); play_at_random(game, random)) {
      const MoveList moves = game.legal_moves();
      const auto& positions = game.positions();
      const bool moves_again =
          positions.size() > 1 && positions.end()[-2].side == positions.back().side;
      const std::array is_rare = {
          moves[0].is_pass(), moves_again,
          std::ranges::any_of(moves, [](Move move) { return move.spared != no_point; })};
      bool wanted = played == 0 && game.moves().size() < 2;
      wanted = wanted || (played < 4 && game.moves().size() == sample_plies + played);
      for (std::size_t kind = 0; kind < is_rare.size(); ++kind) {
        if (is_rare[kind] && !std::exchange(has_rare_turn[kind], true)) wanted = true;
      }
      if (wanted) samples.push_back(game);
    }
  }
  if (samples.empty()) return samples;
  // An opening is sent as a FEN, first alone and then with moves.
  Game opened(variant, samples.back().position());
  for (int ply = 0; ply < 3 && !opened.over(); ++ply, play_at_random(opened, random)) {
    samples.push_back(opened);
  }
  return samples;
}

void start_endless_search(Engine& engine, const PlayedVariant& variant) {
  const std::string lines = engine.search_lines(*variant.arbiter(), {.infinite = true});
  if (engine.exchange(lines, 100ms, reply_is<protocol::BestMove>)) {
    throw ProbeFailure("it answers go infinite without waiting for stop");
  }
}

std::string right_response(const Game& game, std::string_view topic) {
  if (topic == "result") return std::string(to_text(game.outcome().result));
  return fmt::to_string(topic == "gameover" ? game.over() : game.position().side == Side::x);
}

}  // namespace

void probe_legal_moves(Engine& engine, const PlayedVariant& variant) {
  for (const Game& game : sample_games(variant.rules())) {
    ask_for_move(engine, game, limits_for_probes(engine));
    engine.new_game(variant);
  }
}

void probe_clock(Engine& engine, const PlayedVariant& variant) {
  const MoveLimits& own = engine.settings().limits;
  const MoveLimits limits = engine.settings().search_limits_text().empty()
                                ? MoveLimits{.clock = TimeControl{.base = 5s, .increment = 50ms}}
                                : own;
  Game game(variant.rules());
  for (int ply = 0; ply < 2 && !game.over(); ++ply)
    game.play(ask_for_move(engine, game, limits).move);
}

void probe_single_answer(Engine& engine, const PlayedVariant& variant) {
  // Another test checks that the move is legal.
  const GameClock clock(limits_for_probes(engine));
  engine.search(*variant.arbiter(), go_command({clock, clock}, 0), clock.allowance());
  bool second = false;
  const auto take_reply = [&](const protocol::Reply& reply) {
    second = reply_is<protocol::BestMove>(reply);
    return second || reply_is<protocol::ReadyOk>(reply);
  };
  if (!engine.exchange("isready\n", 10s, take_reply)) throw ProbeFailure("no readyok after a move");
  if (second) throw ProbeFailure("it gives a second bestmove");
}

void probe_move_time(Engine& engine, const PlayedVariant& variant) {
  ask_for_move(engine, Game(variant.rules()), {.move_time = 100ms, .time_margin = 400ms});
}

void probe_score(Engine& engine, const PlayedVariant& variant) {
  const auto stats = ask_for_move(engine, Game(variant.rules()), limits_for_probes(engine)).stats;
  if (!stats.score && !stats.mate)
    throw ProbeFailure("it reports no score; -resign and -draw need one");
}

void probe_stop(Engine& engine, const PlayedVariant& variant) {
  start_endless_search(engine, variant);
  if (!engine.exchange("stop\n", patience_for_reply, reply_is<protocol::BestMove>)) {
    throw ProbeFailure("no bestmove after stop");
  }
}

void probe_ready_in_search(Engine& engine, const PlayedVariant& variant) {
  start_endless_search(engine, variant);
  if (!engine.exchange("isready\n", patience_for_reply, reply_is<protocol::ReadyOk>)) {
    throw ProbeFailure("no readyok while it searches");
  }
}

void probe_query(Engine& engine, const PlayedVariant& variant, std::string_view topic) {
  const auto ask = [&](const Game& game) {
    std::optional<std::string> response;
    const auto take_reply = [&](const protocol::Reply& reply) {
      if (const auto* given = std::get_if<protocol::Response>(&reply)) response = given->text;
      return reply_is<protocol::ReadyOk>(reply);
    };
    // The isready avoids waiting for a timeout if the engine ignores the query.
    engine.exchange(
        fmt::format("{}\nquery {}\nisready\n", engine.position_line(BuiltinArbiter(game)), topic),
        patience_for_reply, take_reply);
    if (!response) throw ProbeFailure("no response");
    if (*response == right_response(game, topic)) return;
    throw ProbeFailure(fmt::format("in {} it says '{}' instead of {}", game.fen(),
                                   printable(*response, 40), right_response(game, topic)));
  };
  Random random(1);
  Game game(variant.rules());
  for (; !game.over(); play_at_random(game, random)) {
    if (game.moves().size() < 2) ask(game);
  }
  // A bare FEN does not show a repetition.
  if (!engine.settings().send_moves || game.outcome().ending != Ending::repetition) ask(game);
}

void probe_quit(Engine& engine, const PlayedVariant&) {
  try {
    engine.exchange("quit\n", patience_for_reply, [](const protocol::Reply&) { return false; });
  } catch (const EngineFault& end) {
    if (end.signal == 0) return;
    throw;
  }
  throw ProbeFailure("it is still running after quit, and will be killed");
}

}  // namespace tiaojia::arena
