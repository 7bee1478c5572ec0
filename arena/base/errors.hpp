#pragma once

#include <stdexcept>
#include <string>

namespace tiaojia::arena {

/// The command line or event file is wrong. Exit status 2, where any other exception gives 1.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void require(bool holds, const std::string& message) {
  if (!holds) throw UsageError(message);
}

/// The database's contents are inconsistent. The program adds the database's name to the message.
struct Damaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The user stopped the work. Exit status 130.
struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error("interrupted") {}
};

}  // namespace tiaojia::arena
