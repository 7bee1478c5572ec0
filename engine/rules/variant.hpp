#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/rules/board.hpp"
#include "engine/rules/pattern_table.hpp"
#include "engine/rules/position.hpp"
#include "engine/rules/slide_table.hpp"
#include "engine/rules/switches.hpp"
#include "engine/rules/symmetry.hpp"

namespace tiaojia {

// A label drawn halfway between two points, such as the well.
struct Mark {
  Line between;
  std::string label;
};

// Everything that a variant file says, with its base resolved.
struct Definition {
  std::string name;
  std::string title;
  std::vector<std::string> aliases;
  std::string region;
  Board board;
  Position start;
  Switches switches;
  std::vector<Line> arcs;
  std::vector<Mark> marks;
};

// A definition with the tables that make it quick to play. Immutable, so threads may share it.
struct Variant : Definition {
  explicit Variant(Definition definition)
      : Definition(std::move(definition)),
        slides(board, switches.slide),
        patterns(board, switches),
        symmetries(find_symmetries(board, switches)) {}

  SlideTable slides;
  PatternTable patterns;
  std::vector<Symmetry> symmetries;
};

using VariantPtr = std::shared_ptr<const Variant>;

}  // namespace tiaojia
