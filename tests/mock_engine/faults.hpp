#pragma once

#include <string>
#include <string_view>

namespace tiaojia::mock {

void say(std::string_view text);
[[noreturn]] void hang();

/// Answers a `go` in the named wrong way. `move` is the one that it should have given.
void misbehave(std::string_view fault, const std::string& move);

}  // namespace tiaojia::mock
