#pragma once

#include "engine/solver/journal.hpp"

namespace tiaojia {

// Writes the table that a finished journal describes.
void assemble_table(const Space& space, const Journal& journal, const File& file, int threads);

}  // namespace tiaojia
