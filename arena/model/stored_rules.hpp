#pragma once

#include <span>
#include <string>
#include <string_view>

#include "arena/model/records.hpp"
#include "engine/rules/game.hpp"

// Conversions between the types of engine/rules and the database records.
namespace tiaojia::arena {

/// The variant as the database keeps it. Stored fingerprints must go on matching.
VariantRecord variant_record(const Definition& variant);

/// The rules of a stored definition, parsed once; null for an empty one. Any thread may call it.
/// Throws Damaged.
VariantPtr stored_rules(const std::string& definition);

/// `files` are named VARIANT.txt after built-in variants. Returns the contents of the file whose
/// variant has these rules, even under another name. Empty if there is none.
std::string_view file_for_rules(
    std::span<const std::pair<std::string_view, std::string_view>> files, const Definition& rules);

/// A game at a stored opening, which is empty for the usual start. Throws RulesError.
Game game_from(const VariantPtr& rules, std::string_view opening);
/// That game after the moves.
Game replayed(const VariantPtr& rules, std::string_view opening, std::string_view moves);

/// Both conversions are for finished games only.
GameResult game_result(Result result);
Result rules_result(GameResult result);

}  // namespace tiaojia::arena
