#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "engine/rules/value.hpp"

namespace tiaojia {

// Probes one variant's tables in a folder. It reads only the blocks that it needs, and solves small
// tables on demand. Threads may share it.
class Tablebase {
 public:
  // With an empty folder, only small tables are known.
  explicit Tablebase(VariantPtr variant, std::filesystem::path folder = {});
  ~Tablebase();

  // The value for the side to move, ignoring repetition and the ply limit; see within_ply_limit.
  // Returns nullopt if there is no table. Throws TableError if the table is damaged or was made for
  // other rules.
  std::optional<Value> probe(const Position& position) const;
  // Like probe(), but a missing table also throws. The message gives the command that makes it.
  Value value(const Position& position) const;

 private:
  class Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace tiaojia
