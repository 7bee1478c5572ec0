#pragma once

#include "engine/solver/journal.hpp"
#include "engine/solver/workers.hpp"

namespace tiaojia {

// Writes the table that a finished journal describes.
void assemble_table(const Space& space, const Journal& journal, const File& file,
                    const Workers& workers);

}  // namespace tiaojia
