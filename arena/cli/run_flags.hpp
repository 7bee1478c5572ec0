#pragma once

#include <functional>
#include <vector>

#include "arena/cli/command.hpp"
#include "arena/settings/flags.hpp"

namespace tiaojia::arena {

/// Declares the flags of `run` that `wanted` selects. Call the returned function after parsing to
/// get their directives.
std::function<std::vector<Directive>()> declare_run_flags(
    Command& command, const std::function<bool(const Flag&)>& wanted);

}  // namespace tiaojia::arena
