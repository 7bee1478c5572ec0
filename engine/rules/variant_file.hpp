#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "engine/rules/variant.hpp"

namespace tiaojia {

constexpr std::size_t max_variant_file_bytes = 64 * 1024;

// These throw RulesError, naming `source` or the path, the line and the key.
Definition parse_definition(std::string_view toml, std::string_view source);
VariantPtr parse_variant(std::string_view toml, std::string_view source = "variant");
VariantPtr load_variant_file(const std::filesystem::path& path);

// Every key, with the base resolved: a variant file that stands alone.
std::string to_toml(const Definition& variant);
// The same keys and `points`, as one line of JSON.
std::string to_json(const Definition& variant);
// Equal for two variants when their positions have the same moves and values. It leaves out the
// names, the drawing, the start and the ply limit. Table files store it, so it must never change.
std::string rules_signature(const Definition& variant);

}  // namespace tiaojia
