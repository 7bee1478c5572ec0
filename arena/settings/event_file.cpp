#include "arena/settings/event_file.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>

#include "arena/settings/engine_words.hpp"
#include "arena/text/errors.hpp"
#include "arena/text/text_file.hpp"
#include "arena/text/unicode.hpp"
#include "arena/text/words.hpp"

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
      if (node->is_array_of_tables()) {
        for (const toml::node& item : *node->as_array()) {
          add(flag == "engines" ? "engine" : flag, item);
        }
      } else if (node->value_exact<bool>() != false) {
        add(flag, *node);
      }
    }
    give_engines_a_folder();
    return std::move(directives_);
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

  std::string beside_file(const std::string& written) const {
    return written.empty() ? written : (path_.parent_path() / written).string();
  }

  Words words_of_table(const std::string& flag, const toml::table& table) const {
    const bool player = flag == "engine" || flag == "each";
    Words words;
    for (const auto& [written_key, node] : in_written_order(table)) {
      std::string key = lower_case(written_key);
      if (player && (key == "option" || key == "options") && node->is_table()) {
        for (const auto& [name, value] : in_written_order(*node->as_table())) {
          words.push_back(fmt::format("option.{}={}", name, text_of(*value)));
        }
        continue;
      }
      if (key == "args" && node->is_array()) key = "arg";
      for (const std::string& value : texts_of(*node)) {
        words.push_back(
            fmt::format("{}={}", key.starts_with("option.") ? written_key : key, value));
      }
    }
    return words;
  }

  /// Finds the paths among a flag's words: `file=`, `dir=`, and a first word without a key.
  void resolve_paths(Directive& directive) const {
    const auto is_one_of = [&](const Words& flags) {
      return std::ranges::count(flags, directive.flag) != 0;
    };
    const bool only_paths = is_one_of({"engines", "variant-file", "db"});
    const bool leading_path = is_one_of({"openings", "pgnout", "log", "tables"});
    if (!only_paths && !leading_path && !is_one_of({"engine", "each"})) return;
    for (std::string& word : directive.words) {
      const std::size_t value = only_paths ? 0 : word.find('=') + 1;
      const std::string key = lower_case(word.substr(0, value));
      const bool leads = leading_path && key.empty() && &word == directive.words.data();
      if (only_paths || leads || key == "file=" || key == "dir=") {
        word = beside_file(word.substr(value)).insert(0, key);
      }
    }
  }

  void add(const std::string& flag, const toml::node& node) {
    Directive directive{flag, {}, origin_of(node)};
    if (const auto* table = node.as_table()) {
      directive.words = words_of_table(flag, *table);
    } else if (!node.is_boolean()) {
      directive.words = texts_of(node);
    }
    resolve_paths(directive);
    if (flag == "engine" || flag == "each") check_player_keys(directive);
    directives_.push_back(std::move(directive));
  }

  /// Only an engine knows which of its arguments and options are paths, so it works in the file's
  /// folder, unless it is given another.
  void give_engines_a_folder() {
    const auto has_folder = [](const Directive& directive) {
      return std::ranges::any_of(directive.words,
                                 [](auto& word) { return word.starts_with("dir="); });
    };
    const auto shares_folder = [&](const Directive& d) {
      return d.flag == "each" && has_folder(d);
    };
    if (!path_.has_parent_path() || std::ranges::any_of(directives_, shares_folder)) return;
    for (Directive& directive : directives_) {
      if (directive.flag != "engine" || has_folder(directive)) continue;
      directive.words.push_back("dir=" + path_.parent_path().string());
    }
  }

  /// A player's keys are applied later, when the line is no longer known.
  static void check_player_keys(const Directive& directive) {
    try {
      Words notes;
      read_engine({"cmd=unknown"}, directive.words, notes);
    } catch (const UsageError& error) {
      const std::string_view message = error.what();
      const bool stray = message.find("unknown key") != std::string_view::npos;
      throw UsageError(fmt::format(
          "{}: {}{}{}", directive.origin, directive.flag, message.substr(message.find(' ')),
          stray ? " (the event's own settings go above the first [table])" : ""));
    }
  }

  std::filesystem::path path_;
  std::vector<Directive> directives_;
};

}  // namespace

std::vector<Directive> parse_event_file(std::string_view text, const std::filesystem::path& path) {
  try {
    return EventFileReader(path).read(toml::parse(text));
  } catch (const toml::parse_error& error) {
    throw UsageError(fmt::format("{}:{}: not valid TOML: {}", path.string(),
                                 error.source().begin.line, printable(error.description())));
  }
}

std::vector<Directive> read_event_file(const std::filesystem::path& path) {
  return parse_event_file(read_user_text(path, 1), path);
}

}  // namespace tiaojia::arena
