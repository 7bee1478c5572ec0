#pragma once

#include <CLI/CLI.hpp>

#include "engine/eval/weights.hpp"
#include "engine/learning/train.hpp"

namespace tiaojia::learning {

// Adds every training flag except those for the variant and the tables.
inline void add_training_flags(CLI::App& command, TrainRequest& request) {
  command.add_option("--out", request.out, "The network file to write")->required();
  command.add_option("--minutes", request.minutes, "How long to train, in wall-clock minutes")
      ->check(CLI::Range(0.001, 100'000.0))
      ->capture_default_str();
  command
      .add_option("--samples", request.samples,
                  "Train on this many positions instead, which makes the run repeatable")
      ->check(CLI::Range(std::uint64_t{1}, std::uint64_t{1} << 50).description("POSITIVE"))
      ->excludes("--minutes");
  command
      .add_option("--seed", request.seed,
                  "The seed of the initial weights and the training positions")
      ->check(CLI::Range(std::uint64_t{0}, std::uint64_t{0xFFFF'FFFF}).description(""))
      ->capture_default_str();
  command.add_option("--from", request.start, "A network of the same board to start from");
  std::vector<int> widths;
  while (widths.size() < network::most_width / network::width_step) {
    widths.push_back(network::width_step * static_cast<int>(widths.size() + 1));
  }
  command
      .add_option("--width", request.width,
                  "The width of the first layer; wider is more accurate but slower (default: " +
                      std::to_string(usual_width) + ", or that of --from)")
      ->check(CLI::IsMember(widths));
  command
      .add_option(
          "--checkpoints", request.checkpoints,
          "Also keep this many networks from equal steps of the run, beginning at its start: "
          "net-0.tjn, net-1.tjn and so on for --out net.tjn")
      ->check(CLI::Range(1, 10'000));
  command
      .add_option("--threads", request.threads,
                  "The number of threads (default: one per available core)")
      ->check(CLI::Range(1, 1024));
}

}  // namespace tiaojia::learning
