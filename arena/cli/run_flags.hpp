#pragma once

#include <functional>
#include <vector>

#include "arena/cli/command.hpp"
#include "arena/settings/flags.hpp"

namespace tiaojia::arena {

/// Declares those of `run`'s flags that `wanted` picks. Once the command line is read, the
/// function that is returned gives their uses.
std::function<std::vector<Directive>()> declare_run_flags(
    Command& command, const std::function<bool(const Flag&)>& wanted);

}  // namespace tiaojia::arena
