#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "arena/base/errors.hpp"
#include "arena/model/records.hpp"
#include "arena/settings/values.hpp"

namespace tiaojia::arena {

/// One use of a flag, on the command line or in an event file.
struct Directive {
  std::string flag;
  Words words{};
  NamedValues keys{};                  ///< Those of an event file's table, which has no words.
  std::string origin{};                ///< "event.toml:3", or empty on the command line.
  std::filesystem::path folder{};      ///< Where its relative paths start.
  std::filesystem::path submission{};  ///< The entry of -engines that its words were made from.
  std::string copy{};                  ///< See EngineSettings.

  std::filesystem::path path(const std::string& written) const {
    return written.empty() ? "" : folder / written;
  }
  /// "-rounds" or "event.toml:3: rounds".
  std::string place() const;
};

/// One `key=` of a flag. A name that ends in a dot stands for all that begin so.
struct Key {
  std::string name;
  std::function<void(const std::string& value)> take{};
  /// In place of `take` for such a name: gets "Hash" and "16" of "option.Hash=16".
  std::function<void(const std::string& rest, const std::string& value)> take_named{};
};

struct UnknownKey : UsageError {
  using UsageError::UsageError;
};

/// Hands each key's value to it. A word without '=' goes to `bare_key`, if there is one, unless
/// it follows another word and is a key's name. Each is then shown to `after`. Throws UsageError.
void read_keys(
    const Directive& given, const std::vector<Key>& keys, std::string_view bare_key = "",
    const std::function<void(const std::string& key, const std::string& value)>& after = {});

}  // namespace tiaojia::arena
