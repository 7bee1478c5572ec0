#pragma once

#include "engine/frontend/console.hpp"
#include "engine/frontend/engine.hpp"

namespace tiaojia {

// Whether the first command is one that only GTP has. It stays to be read.
bool starts_with_gtp(LineInput& input);

// Answers GTP commands until `quit` or the end of the input.
void run_gtp_session(Engine& engine, LineInput& input);

}  // namespace tiaojia
