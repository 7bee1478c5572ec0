#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <map>

#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/notation.hpp"
#include "engine/rules/variant_file.hpp"
#include "engine/support/text.hpp"
#include "engine/support/toml.hpp"
#include "engine/support/toml_depth.hpp"

namespace tiaojia {
namespace {

constexpr std::array<std::string_view, 23> known_keys{
    "name",       "base",      "title",     "aliases",          "region",
    "lines",      "start",     "move",      "captures",         "captured",
    "clear",      "chain",     "traps",     "carry_last_two",   "spare_last",
    "extra_turn", "leap_from", "leap_line", "first_move_block", "guarded",
    "ply_limit",  "arcs",      "marks"};

std::string as_text(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  throw RulesError("expected text in quotes");
}

const toml::array& as_list(const toml::node& node) {
  if (const auto* list = node.as_array()) return *list;
  throw RulesError("expected a list in [ ]");
}

std::vector<std::string> as_texts(const toml::node& node) {
  std::vector<std::string> texts;
  for (const toml::node& item : as_list(node)) texts.push_back(as_text(item));
  return texts;
}

int as_choice(std::string_view text, std::initializer_list<std::string_view> choices) {
  const auto found = std::ranges::find(choices, lower_case(text));
  if (found != choices.end()) return static_cast<int>(found - choices.begin());
  throw RulesError(fmt::format("{} is not one of {}", excerpt(text), fmt::join(choices, ", ")));
}

Mark as_mark(const Board& board, const toml::node& node) {
  Mark mark;
  if (const auto* table = node.as_table()) {
    for (const auto& [key, value] : *table) {
      if (as_choice(key.str(), {"between", "label"}) == 0) {
        mark.between = board.line(as_text(value));
      } else {
        mark.label = as_text(value);
      }
    }
  }
  if (mark.between.size() == 2) return mark;
  throw RulesError(R"(a mark is written { between = "c1 c3", label = "well" })");
}

// A file's keys laid over those of its base.
class Keys {
 public:
  Keys(std::string_view text, std::string_view source) : source_(source) {
    try {
      own_ = toml::parse(text);
    } catch (const toml::parse_error& error) {
      throw RulesError(
          fmt::format("{}, line {}: {}", source, error.source().begin.line, error.description()));
    }
    for (const auto& [spelling, value] : own_) {
      const std::string key = lower_case(spelling.str());
      const bool repeated = !values_.insert_or_assign(key, &value).second;
      if (repeated) fail(key, "given twice");
      if (std::ranges::find(known_keys, key) == known_keys.end()) {
        fail(key, fmt::format("unknown; the keys are {}", fmt::join(known_keys, ", ")));
      }
    }
    read("base", [&](const toml::node& node) { inherit(builtin_definition(as_text(node))); });
  }

  template <typename Read>
  void read(const std::string& key, Read read_value) const {
    const auto found = values_.find(key);
    if (found == values_.end()) return;
    try {
      read_value(*found->second);
    } catch (const RulesError& error) {
      fail(key, error.what());
    }
  }

  void require(const std::string& key) const {
    if (!values_.contains(key)) fail(key, "missing");
  }

  bool is_inherited(const std::string& key) const {
    return values_.contains(key) && values_.at(key) == base_.get(key);
  }

  [[noreturn]] void fail(const std::string& key, std::string_view problem) const {
    std::string place;
    if (is_inherited(key)) {
      place = ", from its base";
    } else if (values_.contains(key)) {
      place = fmt::format(", line {}", values_.at(key)->source().begin.line);
    }
    throw RulesError(fmt::format("{}{}: key {}: {}", source_, place, excerpt(key), problem));
  }

 private:
  void inherit(const Definition& base) {
    base_ = toml::parse(to_toml(base));
    for (const char* key : {"name", "title", "aliases", "region"}) base_.erase(key);
    // The base's drawing would not fit another board.
    if (values_.contains("lines")) {
      for (const char* key : {"arcs", "marks"}) base_.erase(key);
    }
    for (const auto& [key, value] : base_) values_.emplace(key.str(), &value);
  }

  std::string source_;
  toml::table own_;
  toml::table base_;
  std::map<std::string, const toml::node*> values_;
};

void read_names(const Keys& keys, Definition& variant) {
  keys.require("name");
  keys.read("name", [&](const toml::node& node) {
    variant.name = as_text(node);
    // The name is a word of the protocol, an item of comma lists and part of a table's file name.
    const auto unfit = [](unsigned char byte) {
      return byte <= ' ' || byte == ',' || byte == '/' || byte == '\\';
    };
    if (variant.name.empty() || variant.name.size() > 64 ||
        std::ranges::any_of(variant.name, unfit) || lower_case(variant.name) == "all") {
      throw RulesError(
          "a name is one word of up to 64 bytes with no comma or slash, and not 'all'");
    }
  });
  keys.read("title", [&](const toml::node& node) { variant.title = as_text(node); });
  keys.read("aliases", [&](const toml::node& node) { variant.aliases = as_texts(node); });
  keys.read("region", [&](const toml::node& node) { variant.region = as_text(node); });
}

void read_captures(const Keys& keys, Switches& rules) {
  keys.read("captures", [&](const toml::node& node) {
    rules.flank = rules.carry = rules.push = false;
    const std::array kinds{&rules.flank, &rules.carry, &rules.push};
    for (const auto& kind : as_texts(node))
      *kinds[as_choice(kind, {"flank", "carry", "push"})] = true;
  });
  keys.read("captured", [&](const toml::node& node) {
    rules.convert = as_choice(as_text(node), {"convert", "remove"}) == 0;
  });
  keys.read("clear", [&](const toml::node& node) {
    rules.clear = static_cast<Clear>(as_choice(as_text(node), {"none", "ends", "line"}));
  });
}

Switches read_switches(const Keys& keys, const Board& board) {
  Switches rules;
  read_captures(keys, rules);
  keys.read("move", [&](const toml::node& node) {
    rules.slide = as_choice(as_text(node), {"slide", "step"}) == 0;
  });
  const auto read_flag = [&](const char* key, bool& flag) {
    keys.read(key, [&](const toml::node& node) {
      if (!node.is_boolean()) throw RulesError("expected true or false, without quotes");
      flag = node.as_boolean()->get();
    });
  };
  read_flag("chain", rules.chain);
  read_flag("carry_last_two", rules.carry_last_two);
  read_flag("spare_last", rules.spare_last);
  read_flag("extra_turn", rules.extra_turn);
  read_flag("first_move_block", rules.first_move_block);
  const auto read_points = [&](const char* key, Bitboard& points) {
    keys.read(key, [&](const toml::node& node) {
      for (const auto& names : node.is_string() ? std::vector{as_text(node)} : as_texts(node)) {
        points |= points_of(board.line(names));
      }
    });
  };
  read_points("traps", rules.traps);
  read_points("leap_from", rules.leap_from);
  read_points("leap_line", rules.leap_line);
  read_points("guarded", rules.guarded);
  keys.read("ply_limit", [&](const toml::node& node) {
    const std::int64_t limit = node.is_integer() ? node.as_integer()->get() : 0;
    if (limit < 1 || limit > max_ply) {
      throw RulesError(fmt::format("expected a whole number from 1 to {}", max_ply));
    }
    rules.ply_limit = static_cast<int>(limit);
  });

  if (rules.chain && !rules.convert) keys.fail("chain", R"(cannot go with captured = "remove")");
  if (rules.leap_from != 0 && rules.leap_line == 0) keys.fail("leap_from", "needs a leap_line");
  if (rules.leap_from == 0 && rules.leap_line != 0) {
    if (!keys.is_inherited("leap_line")) keys.fail("leap_line", "needs leap_from");
    rules.leap_line = 0;
  }
  return rules;
}

void read_drawing(const Keys& keys, Definition& variant) {
  const auto& lines = variant.board.lines();
  keys.read("arcs", [&](const toml::node& node) {
    for (const auto& names : as_texts(node)) {
      Line arc = variant.board.line(names);
      if (std::ranges::find(lines, arc) == lines.end()) std::ranges::reverse(arc);
      if (std::ranges::find(lines, arc) == lines.end()) {
        throw RulesError(fmt::format("{} is not one of the lines", excerpt(names)));
      }
      variant.arcs.push_back(arc);
    }
  });
  keys.read("marks", [&](const toml::node& node) {
    for (const toml::node& mark : as_list(node))
      variant.marks.push_back(as_mark(variant.board, mark));
  });
}

}  // namespace

Definition parse_definition(std::string_view toml, std::string_view source) {
  if (toml.size() > max_variant_file_bytes) {
    throw RulesError(fmt::format("{}: a variant file has at most {} KiB", source,
                                 max_variant_file_bytes / 1024));
  }
  if (toml.find('\0') != std::string_view::npos) {
    throw RulesError(fmt::format("{}: not UTF-8 text (UTF-16?); save it as UTF-8", source));
  }
  // TOML has no line that ends in a carriage return alone.
  std::string text(toml);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
  }
  if (const auto line = too_deep_toml_line(text)) {
    throw RulesError(fmt::format("{}, line {}: keys and brackets may nest at most {} deep", source,
                                 *line, max_toml_depth));
  }
  const Keys keys(text, source);
  Definition variant;
  read_names(keys, variant);
  keys.require("lines");
  keys.read("lines", [&](const toml::node& node) { variant.board = Board(as_texts(node)); });
  keys.require("start");
  keys.read("start", [&](const toml::node& node) {
    variant.start = parse_fen(variant.board, as_text(node));
  });
  variant.switches = read_switches(keys, variant.board);
  read_drawing(keys, variant);
  return variant;
}

VariantPtr parse_variant(std::string_view toml, std::string_view source) {
  return std::make_shared<const Variant>(parse_definition(toml, source));
}

VariantPtr load_variant_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  // One byte past the limit is enough to refuse the file.
  std::string text(max_variant_file_bytes + 1, '\0');
  file.read(text.data(), static_cast<std::streamsize>(text.size()));
  if (!file.is_open() || file.bad()) {
    int cause = errno;
    // Of a folder, Windows says only that permission is denied.
    if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) cause = EISDIR;
    throw RulesError(
        fmt::format("cannot read the variant file {}: {}", path.string(), std::strerror(cause)));
  }
  text.resize(file.gcount());
  return parse_variant(text, path.string());
}

}  // namespace tiaojia
