#pragma once

#include <stdexcept>

namespace tiaojia {

// A bad variant, position or move. The message is for the user and names the cause.
class RulesError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tiaojia
