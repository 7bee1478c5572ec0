#include "engine/rules/catalog.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <span>

#include "engine/rules/error.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {

std::span<const std::pair<std::string_view, std::string_view>> builtin_variant_files();

namespace {

// Lower case and simplified, for the characters of the built-in names.
std::string plain_spelling(std::string_view name) {
  constexpr std::string_view pairs =
      "盤 盘 規 规 飛 飞 夾 夹 擔 担 馬 马 競 竞 蘆 芦 進 进 樓 楼 橫 横 豎 竖 鑽 钻 壺 壶 碼 码 "
      "倫 伦 轆 辘 轤 轳 婦 妇 區 区 褲 裤 襠 裆 鴿 鸽 （ ( ） ) ū u ō o Ū u Ō o";
  static const auto words = split_blanks(pairs);
  std::string text = lower_case(name);
  for (std::size_t i = 0; i < words.size(); i += 2) {
    for (std::size_t at = 0; (at = text.find(words[i], at)) != std::string::npos;) {
      text.replace(at, words[i].size(), words[i + 1]);
    }
  }
  return text;
}

std::string name_of_file(std::string_view file) {
  return std::string(file.substr(0, file.rfind('.')));
}

}  // namespace

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  for (const auto& [file, text] : builtin_variant_files()) names.push_back(name_of_file(file));
  return names;
}

bool answers_to(const Definition& variant, std::string_view name) {
  const std::string wanted = plain_spelling(name);
  const auto fits = [&](const std::string& own) { return plain_spelling(own) == wanted; };
  return !name.empty() &&
         (fits(variant.name) || fits(variant.title) || std::ranges::any_of(variant.aliases, fits));
}

Definition builtin_definition(std::string_view name) {
  // File names first: bases are found that way, without reading every other file.
  for (const auto& [file, text] : builtin_variant_files()) {
    if (name_of_file(file) == lower_case(name)) return parse_definition(text, file);
  }
  for (const auto& [file, text] : builtin_variant_files()) {
    Definition variant = parse_definition(text, file);
    if (answers_to(variant, name)) return variant;
  }
  throw RulesError(fmt::format("unknown variant {}; the built-in ones are {}", excerpt(name),
                               fmt::join(builtin_names(), ", ")));
}

VariantPtr builtin_variant(std::string_view name) {
  static std::mutex mutex;
  static std::map<std::string, VariantPtr> loaded;
  const std::lock_guard lock(mutex);
  const std::string key = plain_spelling(name);
  if (!loaded.contains(key))
    loaded[key] = std::make_shared<const Variant>(builtin_definition(name));
  return loaded[key];
}

}  // namespace tiaojia
