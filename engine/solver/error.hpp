#pragma once

#include <stdexcept>

namespace tiaojia {

// A table that is missing, damaged, made for other rules or too big. The message names it.
class TableError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tiaojia
