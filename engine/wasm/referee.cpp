// Answers the static site's questions about the rules, as the arena's server does for its page.

#include <emscripten.h>

#include <map>
#include <sstream>

#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/solver/position_map.hpp"
#include "engine/views/best_lines.hpp"
#include "engine/views/game_view.hpp"
#include "engine/views/requests.hpp"

namespace tiaojia {
namespace {

// The key of a visitor's own variant is this and then its whole file, so any link holds the rules.
constexpr std::string_view file_prefix = "file:";

KeyedVariant variant_named(const std::string& key) {
  const bool is_file = key.starts_with(file_prefix);
  try {
    if (!is_file) {
      const VariantPtr rules = builtin_variant(key);
      return {rules->name, rules};
    }
    static std::map<std::string, VariantPtr> files;
    if (!files.contains(key))
      files[key] = parse_variant(key.substr(file_prefix.size()), "the file");
    return {key, files[key]};
  } catch (const RulesError& error) {
    if (!is_file) refuse_variant(key);
    throw Refusal(Refusal::bad, error.what(), "variant-file");
  }
}

KeyedVariant variant_with_rules(const Definition& rules) {
  const std::string file = to_toml(rules);
  for (const std::string& name : builtin_names()) {
    if (name == rules.name && to_toml(builtin_definition(name)) == file) return variant_named(name);
  }
  return variant_named(std::string(file_prefix) + file);
}

const Tablebase& tables_of(const KeyedVariant& variant) {
  static std::map<std::string, Tablebase> tables;
  return tables.try_emplace(variant.key, variant.rules).first->second;
}

PageJson offers() {
  PageJson view = {{"first", default_variant}, {"mapped", PageJson::array()}};
  for (const std::string& name : builtin_names()) {
    const Definition variant = builtin_definition(name);
    view["variants"].push_back(variant_view(variant));
    if (has_map(variant)) view["mapped"].push_back(name);
  }
  return view;
}

// From what the engine has written so far, in the field `output`.
PageJson thought(const KeyedVariant& variant, const PageJson& request) {
  const Game game = requested_game(variant.rules, request);
  BestLines lines(game, protocol::Dialect::ugi);
  std::istringstream output(text_field(request, "output"));
  for (std::string line; std::getline(output, line);) {
    const protocol::Reply reply = protocol::parse_reply(line);
    if (const auto* info = std::get_if<protocol::Info>(&reply)) lines.note(*info);
    if (const auto* best = std::get_if<protocol::BestMove>(&reply)) lines.conclude(best->move);
  }
  return lines.view();
}

PageJson answer(std::string_view route, const PageJson& request) {
  if (route == "offers") return offers();
  if (route == "read") return pasted_view(request, variant_named, variant_with_rules);
  const KeyedVariant variant = variant_named(text_field(request, "variant"));
  if (route == "position") return position_view(variant, tables_of(variant), request);
  if (route == "map") return map_view(variant, tables_of(variant));
  if (route == "thought") return thought(variant, request);
  throw Refusal(Refusal::missing, "there is no such route");
}

}  // namespace

// Takes and gives JSON. The answer lasts until the next call.
extern "C" EMSCRIPTEN_KEEPALIVE const char* answer_request(const char* route, const char* request) {
  static std::string text;
  try {
    text = page_text(answer(route, PageJson::parse(request)));
  } catch (const std::exception& error) {
    text = page_text(error_view(error));
  }
  return text.c_str();
}

}  // namespace tiaojia
