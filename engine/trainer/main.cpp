#include <CLI/CLI.hpp>
#include <iostream>

#include "engine/rules/catalog.hpp"
#include "engine/solver/solve.hpp"
#include "engine/support/command_line.hpp"
#include "engine/support/output.hpp"
#include "engine/support/parallel.hpp"
#include "engine/trainer/fit.hpp"
#include "engine/trainer/label.hpp"

namespace tiaojia::trainer {
namespace {

struct Request {
  std::string variant{default_variant};
  std::string tables;
  std::string start;
  std::string out;
  FitOptions options{.threads = all_cores()};
  int positions = 2000;
  bool lone = false;
};

void fit(Request request) {
  const VariantPtr variant = builtin_variant(request.variant);
  std::unique_ptr<network::AllWeights> start;
  if (!request.start.empty()) {
    const File file = File::to_read(request.start);
    const bool fits = file.size() == sizeof(network::AllWeights);
    start = network::read_weights(fits ? file.read(0, file.size()).value_or("") : "");
    request.options.start = start.get();
  }
  for (const char* suffix : {"", ".part"}) refuse_to_overwrite_database(request.out + suffix);
  File out = File::to_write(request.out + ".part");
  const int pieces = count(variant->start.occupied());
  const auto weights =
      request.tables.empty()
          ? fit_by_self_play(variant, request.options)
          : fit_to_table(variant,
                         load_tables(variant, pieces, request.tables, request.options.threads),
                         request.options);
  out.truncate(0);
  out.write(0, {reinterpret_cast<const char*>(weights.get()), sizeof *weights});
  out.publish(request.out);
}

int run(int argc, char** argv) {
  CLI::App app("Fits the engine's networks, and labels positions to measure them on.",
               "tiaojia-train");
  app.set_version_flag("--version", "tiaojia-train " TIAOJIA_VERSION);
  app.footer(
      "Example:\n  tiaojia-train fit --variant wulu --tables tables --samples 1000000 --out "
      "wulu.bin");
  app.require_subcommand(1);
  Request request;
  CLI::App& fitting = *app.add_subcommand("fit", "Fit a network to a table, or by self-play");
  fitting.add_option("--variant", request.variant)->capture_default_str();
  fitting.add_option("--tables", request.tables, "The folder of tables; without it, self-play");
  fitting.add_option("--from", request.start, "Weights to start from");
  fitting.add_option("--samples", request.options.samples, "How many positions to make")
      ->required();
  fitting.add_option("--threads", request.options.threads)->check(CLI::Range(1, 1024));
  fitting.add_option("--out", request.out, "The weights file to write")->required();
  CLI::App& labelling = *app.add_subcommand("label", "Print held-out positions with their values");
  labelling.add_option("--variant", request.variant)->capture_default_str();
  labelling.add_option("--tables", request.tables, "The folder of tables")->required();
  labelling.add_option("--count", request.positions)
      ->check(CLI::Range(1, 100'000'000))
      ->capture_default_str();
  labelling.add_flag("--lone", request.lone, "Wins against a single piece");
  try {
    parse_as_typed<CLI::ValidationError>(app, argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }
  if (fitting.parsed()) {
    fit(request);
  } else {
    const VariantPtr variant = builtin_variant(request.variant);
    print_labelled_positions(*variant, Tablebase(variant, request.tables), request.positions,
                             request.lone);
  }
  return 0;
}

}  // namespace
}  // namespace tiaojia::trainer

int main(int argc, char** argv) {
  try {
    tiaojia::refuse_to_overwrite_database("/dev/stdout");
    const int status = tiaojia::trainer::run(argc, argv);
    tiaojia::flush_standard_output();
    return status;
  } catch (const std::exception& error) {
    std::cerr << "tiaojia-train: " << error.what() << '\n';
    return 1;
  }
}
