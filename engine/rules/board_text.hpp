#pragma once

#include <string>

#include "engine/rules/variant.hpp"

namespace tiaojia {

// The board with its lines and pieces in ASCII, without a last newline. Lines that such a drawing
// cannot show are named below it.
std::string draw_board(const Definition& variant, const Position& position);

}  // namespace tiaojia
