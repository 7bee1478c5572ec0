#include "arena/settings/event_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/text_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "engine/support/toml.hpp"
#include "engine/support/toml_depth.hpp"

namespace tiaojia::arena {
namespace {

class EventFileReader {
 public:
  explicit EventFileReader(std::filesystem::path path) : path_(std::move(path)) {}

  std::vector<Directive> read(const toml::table& file) {
    for (const auto& [key, node] : in_written_order(file)) {
      std::string flag = lower_case(key);
      std::replace(flag.begin(), flag.end(), '_', '-');
      if (flag == "variants") flag = "variant";
      if (flag == "workers") flag = "worker";
      if (node->is_array_of_tables()) {
        for (const toml::node& item : *node->as_array()) {
          add(flag == "engines" ? "engine" : flag, item);
        }
      } else if (node->value_exact<bool>() != false) {
        add(flag, *node);
      }
    }
    return std::move(directives_);
  }

  Directive read_engine(const toml::table& file) const {
    return {.flag = "engine", .keys = keys_of(file)};
  }

 private:
  using Entries = std::vector<std::pair<std::string, const toml::node*>>;

  /// Options reach an engine in the order in which they were written.
  static Entries in_written_order(const toml::table& table) {
    Entries entries;
    for (const auto& [key, node] : table) entries.emplace_back(key.str(), &node);
    std::stable_sort(entries.begin(), entries.end(), [](const auto& a, const auto& b) {
      return a.second->source().begin < b.second->source().begin;
    });
    return entries;
  }

  std::string origin_of(const toml::node& node) const {
    return fmt::format("{}:{}", path_.string(), node.source().begin.line);
  }

  std::string text_of(const toml::node& node) const {
    if (const auto* text = node.as_string()) return text->get();
    if (const auto* number = node.as_integer()) return fmt::to_string(number->get());
    if (const auto* truth = node.as_boolean()) return fmt::to_string(truth->get());
    if (const auto* number = node.as_floating_point()) return fmt::to_string(number->get());
    throw UsageError(origin_of(node) + ": expected text in quotes, a number, true or false");
  }

  Words texts_of(const toml::node& node) const {
    if (!node.is_array()) return {text_of(node)};
    Words texts;
    for (const toml::node& item : *node.as_array()) texts.push_back(text_of(item));
    return texts;
  }

  NamedValues keys_of(const toml::table& table) const {
    NamedValues keys;
    for (const auto& [written, node] : in_written_order(table)) {
      const std::string key = lower_case(written);
      if ((key == "option" || key == "options") && node->is_table()) {
        for (const auto& [name, value] : in_written_order(*node->as_table())) {
          keys.emplace_back("option." + name, text_of(*value));
        }
        continue;
      }
      for (const std::string& value : texts_of(*node)) {
        keys.emplace_back(key == "args" && node->is_array() ? "arg" : written, value);
      }
    }
    return keys;
  }

  void add(const std::string& flag, const toml::node& node) {
    Directive directive{.flag = flag, .origin = origin_of(node), .folder = path_.parent_path()};
    if (const auto* table = node.as_table()) {
      directive.keys = keys_of(*table);
    } else if (!node.is_boolean()) {
      directive.words = texts_of(node);
    }
    directives_.push_back(std::move(directive));
  }

  std::filesystem::path path_;
  std::vector<Directive> directives_;
};

toml::table parsed_toml(std::string_view text, const std::filesystem::path& path) {
  if (const auto line = too_deep_toml_line(text)) {
    throw UsageError(fmt::format("{}:{}: keys and brackets nest deeper than the limit of {}",
                                 path.string(), *line, max_toml_depth));
  }
  try {
    return toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw UsageError(fmt::format("{}:{}: not valid TOML: {}", path.string(),
                                 error.source().begin.line, printable(error.description())));
  }
}

}  // namespace

std::vector<Directive> parse_event_file(std::string_view text, const std::filesystem::path& path) {
  return EventFileReader(path).read(parsed_toml(text, path));
}

Directive parse_engine_file(std::string_view text, const std::filesystem::path& path) {
  return EventFileReader(path).read_engine(parsed_toml(text, path));
}

std::vector<Directive> read_event_file(const std::filesystem::path& path,
                                       const std::string& encoding) {
  return parse_event_file(read_user_text(path, 1, encoding), path);
}

}  // namespace tiaojia::arena
