#pragma once

#include <fmt/format.h>

#include "arena/base/console.hpp"

namespace tiaojia::arena {

template <typename... Values>
void print_format(fmt::format_string<Values...> format, Values&&... values) {
  print_output(fmt::format(format, std::forward<Values>(values)...));
}

}  // namespace tiaojia::arena
