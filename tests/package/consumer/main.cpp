#include <iostream>

#include "every_header.hpp"

int main() {
  const std::array<std::uint64_t, 3> losses_draws_wins = {25, 0, 75};
  std::cout << tiaojia::ratings::estimate_match(losses_draws_wins).elo << '\n';
  const auto variant = tiaojia::builtin_variant("xifu-tiaojing");
  const auto blocked = tiaojia::parse_fen(variant->board, "o-1/-o-/x-x x 0");
  std::cout << to_text(tiaojia::Tablebase(variant).value(blocked)) << '\n';
}
