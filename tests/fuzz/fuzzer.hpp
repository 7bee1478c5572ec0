#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

// Each target is one source file, which includes this once and defines check_input.
namespace tiaojia::test {

void check_input(std::string_view text);

/// Ends the run with a finding if a property does not hold.
inline void require(bool holds, const char* property) {
  if (holds) return;
  std::fprintf(stderr, "property violated: %s\n", property);
  std::abort();
}

}  // namespace tiaojia::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  tiaojia::test::check_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
