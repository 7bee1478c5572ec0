#pragma once

#include <cstdint>
#include <string>

#include "engine/frontend/engine.hpp"

// The subcommands. Each works on the engine as the common flags have set it up, and may throw.
namespace tiaojia {

void list_variants(const Engine& engine, bool json, bool only_chosen);

struct PerftRequest {
  int depth = 5;
  std::string fen;
};
void run_perft(const Engine& engine, const PerftRequest& request);

struct BenchRequest {
  int depth = 10;
  bool playouts = false;
};
void run_bench(Engine& engine, const BenchRequest& request);

}  // namespace tiaojia
