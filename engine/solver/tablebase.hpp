#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "engine/rules/value.hpp"

namespace tiaojia {

// The true values of one variant's positions, from a folder of tables. It reads only the blocks
// that it is asked about, and solves small tables on the spot. Threads may share it.
class Tablebase {
 public:
  // With an empty folder, only small tables are known.
  explicit Tablebase(VariantPtr variant, std::filesystem::path folder = {});
  ~Tablebase();

  // For the side to move, ignoring repetition and the ply limit: see within_ply_limit. Nothing
  // without a table. Throws TableError for a table that is damaged or made for other rules.
  std::optional<Value> probe(const Position& position) const;
  // The same, but a missing table is a TableError too, with the command that makes it.
  Value value(const Position& position) const;

 private:
  class Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace tiaojia
