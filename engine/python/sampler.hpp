#pragma once

#include <optional>

#include "engine/solver/layout.hpp"

namespace tiaojia::python {

struct SampleRequest {
  int pieces = 0;
  std::optional<int> own{};        // how many of them are the mover's
  std::optional<bool> held_out{};  // nothing for either kind
};

// Draws unfinished positions of the kind that is asked for, each as likely as any other. Throws
// RulesError if there is none.
class Sampler {
 public:
  Sampler(const Variant& variant, const Layout& layout, const SampleRequest& request,
          Random random);

  Position next();

 private:
  std::optional<Position> attempt();
  Bitboard some_of(Bitboard points, int wanted);

  const Variant& variant_;
  const Layout& layout_;
  SampleRequest request_;
  Random random_;
};

}  // namespace tiaojia::python
