#include "engine/views/requests.hpp"

#include <fmt/format.h>

#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/solver/position_map.hpp"
#include "engine/support/text.hpp"
#include "engine/views/game_view.hpp"
#include "engine/views/pasted_game.hpp"

namespace tiaojia {
namespace {

// The page puts its own quotes around a refusal's subject.
std::string subject_of(std::string_view text) {
  const std::string quoted = excerpt(text);
  return quoted.substr(1, quoted.size() - 2);
}

Result claimed_result(const PageJson& request) {
  const std::string text = text_field(request, "result");
  for (const Result result : {Result::p1win, Result::p2win, Result::draw}) {
    if (text == to_text(result)) return result;
  }
  return Result::none;
}

}  // namespace

std::string text_field(const PageJson& request, const char* key) {
  const auto field = request.find(key);
  if (field == request.end()) return "";
  if (!field->is_string()) throw Refusal(Refusal::bad, fmt::format("{} must be text", key));
  return field->get<std::string>();
}

std::optional<std::int64_t> number_field(const PageJson& request, const char* key,
                                         std::int64_t least, std::int64_t most) {
  const auto field = request.find(key);
  if (field == request.end()) return {};
  if (field->is_number_integer() && field->get<double>() >= static_cast<double>(least) &&
      field->get<double>() <= static_cast<double>(most)) {
    return field->get<std::int64_t>();
  }
  throw Refusal(Refusal::bad,
                fmt::format("{} must be a whole number from {} to {}", key, least, most));
}

Move requested_move(const Game& game, std::string_view text) {
  try {
    return game.parse_move(text);
  } catch (const RulesError& error) {
    throw Refusal(Refusal::bad, fmt::format("at ply {}: {}", game.position().ply, error.what()),
                  "move", subject_of(text));
  }
}

Game requested_game(const VariantPtr& rules, const PageJson& request) {
  const std::string fen = text_field(request, "fen");
  const std::string moves = text_field(request, "moves");
  Game game(rules);
  try {
    if (!fen.empty()) game = Game(rules, parse_fen(rules->board, fen));
  } catch (const RulesError& error) {
    throw Refusal(Refusal::bad, error.what(), "fen", subject_of(fen));
  }
  for (const std::string_view move : split_blanks(moves)) game.play(requested_move(game, move));
  return game;
}

void refuse_variant(std::string_view name) {
  throw Refusal(Refusal::bad, fmt::format("there is no variant {} here", excerpt(name)), "variant",
                subject_of(name));
}

PageJson position_view(const KeyedVariant& variant, const Tablebase& tables,
                       const PageJson& request) {
  const Game game = requested_game(variant.rules, request);
  PageJson frames = frames_of(game);
  add_last_value(frames, game, tables);
  if (number_field(request, "audit", 0, 1) == 1) {
    add_audit(frames, game, claimed_result(request), tables);
  }
  return {{"variant", variant.key},
          {"rules", variant_view(game.variant())},
          {"frames", std::move(frames)},
          {"choices", choices_of(game, tables)},
          {"fen", game.fen()},
          {"result", to_text(game.outcome().result)},
          {"reason", to_text(game.outcome().ending)}};
}

PageJson map_view(const KeyedVariant& variant, const Tablebase& tables) {
  const Variant& rules = *variant.rules;
  if (!has_map(rules)) {
    throw Refusal(Refusal::bad, lack_of_map(rules), "no-map",
                  fmt::format("{:.0f}", map_size(rules)));
  }
  PageJson positions = PageJson::array();
  for (const MapEntry& entry : position_map(rules, tables)) {
    PageJson moves = PageJson::array();
    for (const MapMove& move : entry.moves) {
      PageJson& view = moves.emplace_back(move_view(rules, entry.position, move.move));
      view["value"] = value_view(move.value);
      view["again"] = move.moves_again;
      set_if_known(view, "to", move.to);
    }
    positions.push_back({{"stones", stones_of(rules.board, entry.position)},
                         {"value", value_view(entry.value)},
                         {"moves", std::move(moves)}});
  }
  return {{"variant", variant.key}, {"ply", map_ply}, {"positions", std::move(positions)}};
}

PageJson pasted_view(const PageJson& request,
                     const std::function<KeyedVariant(const std::string& name)>& named,
                     const std::function<KeyedVariant(const Definition& rules)>& with_rules) {
  const PastedGame pasted = read_pasted_game(text_field(request, "text"));
  KeyedVariant variant;
  try {
    variant = !pasted.rules.empty()    ? with_rules(parse_definition(pasted.rules, "PGN"))
              : pasted.variant.empty() ? named(text_field(request, "variant"))
                                       : named(pasted.variant);
  } catch (const RulesError& error) {
    throw Refusal(Refusal::bad, error.what(), "pgn");
  }
  PageJson game = {{"variant", variant.key},
                   {"fen", pasted.fen},
                   {"moves", pasted.moves},
                   {"p1", pasted.p1},
                   {"p2", pasted.p2}};
  // A game that the rules did not end has only the text's word for its result.
  if (!requested_game(variant.rules, game).over() && pasted.result != Result::none) {
    game["result"] = to_text(pasted.result);
  }
  return game;
}

}  // namespace tiaojia
