#include <nlohmann/json.hpp>

#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia {
namespace {

using Json = nlohmann::ordered_json;

Json line_names(const Board& board, const std::vector<Line>& lines) {
  Json names = Json::array();
  for (const Line& line : lines) names.push_back(board.name(line));
  return names;
}

Json switch_keys(const Board& board, const Switches& rules) {
  Json captures = Json::array();
  if (rules.flank) captures.push_back("flank");
  if (rules.carry) captures.push_back("carry");
  if (rules.push) captures.push_back("push");
  return {{"move", rules.slide ? "slide" : "step"},
          {"captures", captures},
          {"captured", rules.convert ? "convert" : "remove"},
          {"clear", std::array{"none", "ends", "line"}[static_cast<int>(rules.clear)]},
          {"chain", rules.chain},
          {"carry_last_two", rules.carry_last_two},
          {"spare_last", rules.spare_last},
          {"traps", board.names(rules.traps)},
          {"extra_turn", rules.extra_turn},
          {"leap_from", board.names(rules.leap_from)},
          {"leap_line", board.names(rules.leap_line)},
          {"guarded", board.names(rules.guarded)}};
}

Json all_keys(const Definition& variant) {
  const Board& board = variant.board;
  Json keys{{"name", variant.name},
            {"title", variant.title},
            {"aliases", variant.aliases},
            {"region", variant.region},
            {"lines", line_names(board, board.lines())},
            {"start", to_fen(board, variant.start)}};
  keys.update(switch_keys(board, variant.switches));
  keys["first_move_block"] = variant.switches.first_move_block;
  keys["ply_limit"] = variant.switches.ply_limit;
  keys["arcs"] = line_names(board, variant.arcs);
  keys["marks"] = Json::array();
  for (const Mark& mark : variant.marks) {
    keys["marks"].push_back({{"between", board.name(mark.between)}, {"label", mark.label}});
  }
  return keys;
}

// Stored games are tied to this text, so it must not vary with a TOML library's style.
std::string toml_value(const Json& value) {
  if (!value.is_structured()) {
    std::string text = value.dump();
    // The one character that TOML needs escaped and JSON does not.
    for (std::size_t at = 0; (at = text.find('\x7F')) != std::string::npos;) {
      text.replace(at, 1, "\\u007f");
    }
    return text;
  }
  std::string items;
  for (const auto& [key, item] : value.items()) {
    items +=
        (items.empty() ? "" : ", ") + (value.is_object() ? key + " = " : "") + toml_value(item);
  }
  return value.is_object() ? "{ " + items + " }" : "[" + items + "]";
}

}  // namespace

std::string to_toml(const Definition& variant) {
  const Json keys = all_keys(variant);
  std::string text;
  for (const auto& [key, value] : keys.items()) text += key + " = " + toml_value(value) + "\n";
  return text;
}

std::string to_json(const Definition& variant) {
  Json keys = all_keys(variant);
  keys["points"] = variant.board.names(variant.board.all());
  return keys.dump();
}

std::string rules_signature(const Definition& variant) {
  std::vector<Line> lines = variant.board.lines();
  for (Line& line : lines) {
    if (line.back() < line.front()) std::ranges::reverse(line);
  }
  std::ranges::sort(lines);
  Json keys = switch_keys(variant.board, variant.switches);
  keys["lines"] = line_names(variant.board, lines);
  return keys.dump();
}

}  // namespace tiaojia
