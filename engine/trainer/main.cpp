#include <CLI/CLI.hpp>
#include <iostream>

#include "engine/learning/flags.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/support/command_line.hpp"
#include "engine/support/output.hpp"
#include "engine/support/platform.hpp"
#include "engine/trainer/label.hpp"

namespace tiaojia::trainer {
namespace {

int run(int argc, char** argv) {
  CLI::App app("Fits the engine's networks, and labels positions to measure them on.",
               "tiaojia-train");
  app.set_version_flag("--version", "tiaojia-train " TIAOJIA_VERSION);
  app.footer("Example:\n  tiaojia-train label --variant wulu --tables tables --count 100");
  app.require_subcommand(1);
  std::string name{default_variant};
  learning::TrainRequest training;
  CLI::App& fitting = *app.add_subcommand("fit", "The same as `tiaojia train`");
  fitting.add_option("--variant", name)->capture_default_str();
  fitting.add_option("--tables", training.tables, "The folder of tables; without it, self-play");
  learning::add_training_flags(fitting, training);
  std::string tables;
  LabelRequest labels;
  CLI::App& labelling = *app.add_subcommand("label", "Print held-out positions with their values");
  labelling.add_option("--variant", name)->capture_default_str();
  labelling.add_option("--tables", tables, "The folder of tables")->required();
  labelling.add_option("--count", labels.count)
      ->check(CLI::Range(1, 100'000'000))
      ->capture_default_str();
  labelling.add_flag("--lone", labels.lone, "Only wins against a single piece");
  labelling
      .add_option("--even", labels.even,
                  "Only wins with equal numbers of pieces that take MIN to MAX plies: MIN MAX")
      ->excludes("--lone");
  try {
    parse_as_typed<CLI::ValidationError>(app, argc, argv);
  } catch (const CLI::ParseError& error) {
    constexpr int exit_wrong_usage = 2;
    return app.exit(error) == 0 ? 0 : exit_wrong_usage;
  }
  const VariantPtr variant = builtin_variant(name);
  if (fitting.parsed()) {
    learning::train(variant, training);
  } else {
    print_labelled_positions(*variant, Tablebase(variant, tables), labels);
  }
  return 0;
}

}  // namespace
}  // namespace tiaojia::trainer

int main(int argc, char** argv) {
  try {
    tiaojia::refuse_to_overwrite_database(tiaojia::platform::standard_output_path());
    const int status = tiaojia::trainer::run(argc, argv);
    tiaojia::flush_standard_output();
    return status;
  } catch (const std::exception& error) {
    std::cerr << "tiaojia-train: " << error.what() << '\n';
    return 1;
  }
}
