#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/variant.hpp"

// The built-in variants. A failed lookup throws RulesError, which lists them.
namespace tiaojia {

constexpr std::string_view default_variant = "tiaojiaqi";

std::vector<std::string> builtin_names();

// By name, title or alias, in any letter case, in traditional or simplified characters.
Definition builtin_definition(std::string_view name);
VariantPtr builtin_variant(std::string_view name);

// Whether `name` selects the variant, compared as above.
bool answers_to(const Definition& variant, std::string_view name);

}  // namespace tiaojia
