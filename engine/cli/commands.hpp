#pragma once

#include <cstdint>
#include <string>

#include "engine/frontend/engine.hpp"
#include "engine/solver/book.hpp"
#include "engine/support/parallel.hpp"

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

struct SolveRequest {
  std::optional<int> pieces;
  std::string folder = "tables";
  int threads = all_cores();
  bool estimate = false;
  bool verify = false;
  std::optional<std::uint64_t> sample;
  bool json = false;
};
void run_solve(const Engine& engine, const SolveRequest& request);

enum class MapFormat { text, json, dot };
void print_map(const Engine& engine, MapFormat format);

struct BookSearches {
  std::int64_t nodes = 4000;
  int heats = 0;
};
std::vector<Position> unbalanced_book(Engine& engine, BookRequest request, BookSearches searches);
void print_book(Engine& engine, const BookRequest& request, BookSearches searches);

}  // namespace tiaojia
