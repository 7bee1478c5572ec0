#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"
#include "engine/solver/tablebase.hpp"
#include "engine/views/page_json.hpp"

// The page's questions about the rules, which the server and the static site answer alike. What
// cannot be answered throws Refusal.
namespace tiaojia {

// A field that is left out is empty.
std::string text_field(const PageJson& request, const char* key);
std::optional<std::int64_t> number_field(const PageJson& request, const char* key,
                                         std::int64_t least, std::int64_t most);

Move requested_move(const Game& game, std::string_view text);
// Of the fields `fen` and `moves`.
Game requested_game(const VariantPtr& rules, const PageJson& request);
[[noreturn]] void refuse_variant(std::string_view name);

// A variant, with the key by which requests name it.
struct KeyedVariant {
  std::string key;
  VariantPtr rules;
};

// The game so far and its legal moves; with the field `audit`, its mistakes too.
PageJson position_view(const KeyedVariant& variant, const Tablebase& tables,
                       const PageJson& request);

PageJson map_view(const KeyedVariant& variant, const Tablebase& tables);

// Turns the pasted `text` into the fields of a request. The text may name a variant, or hold rules.
PageJson pasted_view(const PageJson& request,
                     const std::function<KeyedVariant(const std::string& name)>& named,
                     const std::function<KeyedVariant(const Definition& rules)>& with_rules);

}  // namespace tiaojia
