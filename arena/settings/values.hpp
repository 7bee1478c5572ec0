#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

// The values that flags take. Everything here throws UsageError.
namespace tiaojia::arena {

using Words = std::vector<std::string>;

std::int64_t parse_integer(std::string_view text, std::int64_t least, std::int64_t most);
double parse_real(std::string_view text);
/// true, on, yes or 1, and their opposites.
bool parse_switch(std::string_view text);
/// The place of the text among the choices, ignoring case.
std::size_t parse_choice(std::string_view text, const Words& choices);
/// "3,5,7-11".
std::vector<int> parse_processor_list(std::string_view text);

/// One `key=` of a flag. A name that ends in a dot stands for all that begin so, and then
/// the value given to `take` is the rest of the word: "Hash=16" for "option.Hash=16".
struct Key {
  std::string name;
  std::function<void(const std::string& value)> take;
};

/// Hands each `key=value` to its key. A word without '=' goes to `bare_key`, if there is one.
void read_keys(const Words& words, const std::vector<Key>& keys, std::string_view bare_key = "");

}  // namespace tiaojia::arena
