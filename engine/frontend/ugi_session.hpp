#pragma once

#include "engine/frontend/console.hpp"
#include "engine/frontend/engine.hpp"

namespace tiaojia {

// Speaks UGI and UCI until `quit` or the end of the input.
void run_ugi_session(Engine& engine, LineInput& input);

}  // namespace tiaojia
