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
  NamedValues keys{};                  ///< From a table in an event file; then `words` is empty.
  std::string origin{};                ///< "event.toml:3", or empty on the command line.
  std::filesystem::path folder{};      ///< Where its relative paths start.
  std::filesystem::path submission{};  ///< The entry of -engines that it was made from.
  std::string copy{};                  ///< See EngineSettings.

  std::filesystem::path path(const std::string& written) const {
    return written.empty() ? "" : folder / written;
  }
  /// "-rounds" or "event.toml:3: rounds".
  std::string place() const;
};

/// One `key=` of a flag. A name that ends in a dot matches every key with that prefix.
struct Key {
  std::string name;
  std::function<void(const std::string& value)> take{};
  /// Replaces `take` for a prefix key. For "option.Hash=16" it gets "Hash" and "16".
  std::function<void(const std::string& rest, const std::string& value)> take_named{};
};

struct UnknownKey : UsageError {
  using UsageError::UsageError;
};

/// Passes each value to its key's handler, and then to `after`. A word without '=' is a value for
/// `bare_key`, if that is set. The exception is a key's name after the first word, which stands for
/// that key with an empty value. Throws UsageError.
void read_keys(
    const Directive& given, const std::vector<Key>& keys, std::string_view bare_key = "",
    const std::function<void(const std::string& key, const std::string& value)>& after = {});

}  // namespace tiaojia::arena
