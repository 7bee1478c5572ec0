#include "arena/settings/directive.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"

namespace tiaojia::arena {
namespace {

const Key* key_named(const std::vector<Key>& keys, const std::string& written) {
  const std::string name = lower_case(written);
  const auto key = std::ranges::find_if(keys, [&](const Key& known) {
    return known.name.ends_with('.') ? name.starts_with(known.name) : name == known.name;
  });
  return key == keys.end() ? nullptr : &*key;
}

NamedValues keys_in(const Directive& given, const std::vector<Key>& keys,
                    std::string_view bare_key) {
  NamedValues found = given.keys;
  for (const std::string& word : given.words) {
    const Key* const alone = key_named(keys, word);
    if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      found.emplace_back(word.substr(0, equals), word.substr(equals + 1));
    } else if (alone != nullptr && alone->take && (bare_key.empty() || !found.empty())) {
      found.emplace_back(word, "");
    } else if (!bare_key.empty()) {
      found.emplace_back(bare_key, word);
    } else {
      throw UsageError(fmt::format("'{}' is not key=value", printable(word, 80)));
    }
  }
  return found;
}

UnknownKey unknown_key(const std::string& name, const std::vector<Key>& keys) {
  Words names;
  names.reserve(keys.size());
  for (const Key& known : keys) names.push_back(known.name);
  const std::string hint = did_you_mean(name, names);
  return UnknownKey(
      fmt::format("unknown key '{}'{}", printable(name, 40),
                  hint.empty() ? fmt::format("; it takes {}", fmt::join(names, ", ")) : hint));
}

}  // namespace

std::string Directive::place() const {
  return (origin.empty() ? "-" : origin + ": ") + printable(flag, 40);
}

void read_keys(const Directive& given, const std::vector<Key>& keys, std::string_view bare_key,
               const std::function<void(const std::string&, const std::string&)>& after) {
  for (const auto& [name, value] : keys_in(given, keys, bare_key)) {
    const Key* const key = key_named(keys, name);
    if (key == nullptr) throw unknown_key(name, keys);
    try {
      key->take ? key->take(value) : key->take_named(name.substr(key->name.size()), value);
    } catch (const UsageError& error) {
      throw UsageError(
          fmt::format("{}={}: {}", printable(name, 80), printable(value, 80), error.what()));
    }
    if (after) after(name, value);
  }
}

}  // namespace tiaojia::arena
