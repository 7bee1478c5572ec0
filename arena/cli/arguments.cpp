#include "arena/cli/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "engine/support/command_line.hpp"

namespace tiaojia::arena {
namespace {

const CLI::Option* declared_flag(const CLI::App& flags, const std::string& name) {
  if (name.empty()) return nullptr;
  return flags.get_option_no_throw((name.size() == 1 ? "-" : "--") + name);
}

/// CLI11 would read -rounds as six one-letter flags.
void give_flags_two_dashes(CommandWords& words, const CLI::App& flags) {
  std::string awaiting_value;
  for (std::string& word : words) {
    if (word == "--") break;
    const std::string name = flag_name_in(word);
    const CLI::Option* flag = declared_flag(flags, name);
    if (flag != nullptr && !awaiting_value.empty()) break;
    if (flag == nullptr && !name.empty() && awaiting_value.empty()) {
      std::vector<std::string> names;
      for (const CLI::Option* other : flags.get_options()) {
        for (const std::string& other_name : other->get_lnames()) names.push_back("-" + other_name);
      }
      throw UsageError(
          fmt::format("unknown flag {}{}", printable(word), did_you_mean("-" + name, names)));
    }
    awaiting_value.clear();
    if (flag == nullptr) continue;
    if (flag->get_items_expected_min() > 0 && word.ends_with(name)) awaiting_value = word;
    if (name.size() > 1 && word[1] != '-') word.insert(0, 1, '-');
  }
  if (!awaiting_value.empty()) throw UsageError(awaiting_value + " needs a value");
}

/// A control character that hides a word from CLI11.
constexpr char literal_mark = '\x01';

/// CLI11 splits "[a,b]" into a list, drops "%%" and "++", and gives "--flag=" the next word.
CommandWords with_literals_marked(const CommandWords& words) {
  CommandWords marked;
  for (std::string word : words) {
    const std::size_t value = word.starts_with("--") ? word.find('=') + 1 : 0;
    const std::string_view text = std::string_view(word).substr(value);
    if (text.starts_with('[') || text.starts_with(literal_mark) || text == "%%" || text == "++" ||
        (value > 0 && text.empty())) {
      word.insert(value, 1, literal_mark);
    }
    marked.push_back(std::move(word));
  }
  return marked;
}

std::string without_literal_mark(std::string text) {
  if (text.starts_with(literal_mark)) text.erase(0, 1);
  return text;
}

}  // namespace

std::string flag_name_in(const std::string& word) {
  const std::size_t start = word.find_first_not_of('-');
  if (start < 1 || start > 2 || std::isalpha(static_cast<unsigned char>(word[start])) == 0) {
    return "";
  }
  return word.substr(start, word.find('=') - start);
}

void parse_arguments(CLI::App& flags, CommandWords words) {
  give_flags_two_dashes(words, flags);
  words = with_literals_marked(words);
  std::ranges::reverse(words);
  read_integers_as_decimal(flags);
  for (CLI::Option* option : flags.get_options()) option->transform(without_literal_mark);
  flags.parse(words);
}

}  // namespace tiaojia::arena
