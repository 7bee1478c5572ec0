#pragma once

#include <vector>

#include "engine/frontend/engine.hpp"
#include "protocol/replies.hpp"

// The engine's settings as the options of UGI and UCI.
namespace tiaojia {

std::vector<protocol::OptionDeclaration> declared_options(const Engine& engine,
                                                          protocol::Dialect dialect);

// The name may be in any letter case. Throws for an unknown name or an unfit value.
void set_option(Engine& engine, std::string_view name, const std::string& value);

}  // namespace tiaojia
