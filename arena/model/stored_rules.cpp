#include "arena/model/stored_rules.hpp"

#include <map>
#include <mutex>

#include "arena/base/digest.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/words.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia::arena {

VariantRecord variant_record(const Definition& variant) {
  const std::string identity = rules_signature(variant) + '\n' +
                               to_fen(variant.board, variant.start) + '\n' +
                               std::to_string(variant.switches.ply_limit);
  return {.name = variant.name, .fingerprint = digest(identity), .definition = to_toml(variant)};
}

VariantPtr stored_rules(const std::string& definition) {
  if (definition.empty()) return nullptr;
  constexpr std::size_t max_kept = 64;
  static std::mutex mutex;
  static std::map<std::string, VariantPtr> parsed;
  const std::scoped_lock lock(mutex);
  if (const auto known = parsed.find(definition); known != parsed.end()) return known->second;
  if (parsed.size() == max_kept) parsed.clear();
  try {
    return parsed.emplace(definition, parse_variant(definition, "a stored variant")).first->second;
  } catch (const RulesError& error) {
    throw Damaged(error.what());
  }
}

std::string_view file_for_rules(
    std::span<const std::pair<std::string_view, std::string_view>> files, const Definition& rules) {
  const std::string fingerprint = variant_record(rules).fingerprint;
  for (const auto& [name, contents] : files) {
    if (variant_record(builtin_definition(name.substr(0, name.rfind('.')))).fingerprint ==
        fingerprint)
      return contents;
  }
  return {};
}

Game game_from(const VariantPtr& rules, std::string_view opening) {
  return {rules, opening.empty() ? rules->start : parse_fen(rules->board, opening)};
}

Game replayed(const VariantPtr& rules, std::string_view opening, std::string_view moves) {
  Game game = game_from(rules, opening);
  for (const std::string_view move : split_at(moves)) game.play(move);
  return game;
}

GameResult game_result(Result result) {
  if (result == Result::draw) return GameResult::draw;
  return result == Result::p1win ? GameResult::p1win : GameResult::p2win;
}

Result rules_result(GameResult result) {
  if (result == GameResult::draw) return Result::draw;
  return result == GameResult::p1win ? Result::p1win : Result::p2win;
}

}  // namespace tiaojia::arena
