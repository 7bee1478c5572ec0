// A bot for every built-in variant. It takes what it can, less what the best reply takes back.
#include <iostream>

#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/game.hpp"
#include "engine/rules/notation.hpp"
#include "protocol/replies.hpp"

namespace {

using namespace tiaojia;
using namespace tiaojia::protocol;

int gain(const Variant& variant, const Position& position, Move move) {
  const Position next = play(variant, position, move);
  const MoveList replies = legal_moves(variant, next);
  if (replies.empty()) return max_points;
  int most = 0;
  for (const Move reply : replies) most = std::max(most, count(taken_by(variant, next, reply)));
  // In some variants a capture earns another turn.
  return count(taken_by(variant, position, move)) + (next.side == position.side ? most : -most);
}

std::string choose_move(const Game& game, Random& random) {
  std::vector<Move> best;
  int best_gain = -max_points;
  for (const Move move : game.legal_moves()) {
    const int move_gain = gain(game.variant(), game.position(), move);
    if (move_gain > best_gain) best.clear();
    best_gain = std::max(best_gain, move_gain);
    if (move_gain == best_gain) best.push_back(move);
  }
  return best.empty() ? std::string(no_move) : to_text(game.variant().board, random.pick(best));
}

void say(const std::string& line) { std::cout << line << '\n' << std::flush; }

void obey(const Command& command, Game& game) {
  if (const auto* hello = std::get_if<Handshake>(&command)) {
    say(to_line(Id{"name", "Capture bot"}));
    say(to_line(OptionDeclaration{.name = "Variant",
                                  .type = "combo",
                                  .default_value = std::string(default_variant),
                                  .choices = builtin_names()}));
    say(to_line(HandshakeDone{hello->dialect}));
  } else if (std::holds_alternative<IsReady>(command)) {
    say("readyok");
  } else if (const auto* option = std::get_if<SetOption>(&command)) {
    if (option->name == "Variant") game = Game(builtin_variant(option->value));
  } else if (const auto* position = std::get_if<SetPosition>(&command)) {
    const VariantPtr variant = game.shared_variant();
    game = position->fen ? Game(variant, parse_fen(variant->board, *position->fen)) : Game(variant);
    for (const std::string& move : position->moves) game.play(move);
  } else if (std::holds_alternative<Go>(command)) {
    Random random(game.position().hash() + game.position().ply);
    say(to_line(BestMove{choose_move(game, random)}));
  }
}

}  // namespace

int main() {
  Game game(builtin_variant(default_variant));
  for (std::string line; std::getline(std::cin, line);) {
    const Command command = parse_command(line);
    if (std::holds_alternative<Quit>(command)) break;
    try {
      obey(command, game);
    } catch (const RulesError& error) {
      say(std::string("info string error: ") + error.what());
    }
  }
}
