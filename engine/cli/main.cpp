#include <CLI/CLI.hpp>
#include <iostream>

#include "engine/cli/commands.hpp"
#include "engine/frontend/gtp_session.hpp"
#include "engine/frontend/ugi_session.hpp"
#include "engine/learning/flags.hpp"
#include "engine/support/command_line.hpp"
#include "engine/support/output.hpp"
#include "engine/support/platform.hpp"

namespace tiaojia {
namespace {

constexpr int exit_failed = 1;
constexpr int exit_wrong_usage = 2;
// In the order of BookKind.
constexpr std::array<const char*, 4> book_kinds = {"random", "sharp", "long", "unbalanced"};

// A solve resumes or overwrites the unfinished files in its folder, so none may be a database.
void refuse_databases_among_tables(const std::string& variant, const std::string& folder) {
  std::error_code missing;
  for (const auto& file : std::filesystem::directory_iterator(folder, missing)) {
    const std::string name = file.path().filename().string();
    if (name.starts_with(variant + "-") && name.find(".tjt.") != std::string::npos) {
      refuse_to_overwrite_database(file);
    }
  }
}

// The flags that set up the engine, for the protocol and for each subcommand.
struct Setup {
  std::string variant;
  std::string variant_file;
  std::string strategy;
  std::string tables;

  void add_variant_flags(CLI::App& app) {
    app.add_option("--variant", variant, "A name from `tiaojia variants` (default tiaojiaqi)");
    app.add_option("--variant-file", variant_file, "A TOML file with a variant of your own");
  }
  void add_strategy_flag(CLI::App& app) {
    std::string names;
    for (const StrategyEntry& entry : strategies()) {
      names.append(names.empty() ? "" : ", ").append(entry.name);
    }
    app.add_option("--strategy", strategy, names + " (default: the first)");
  }

  void apply(Engine& engine) const {
    engine.set_variant_file(variant_file);
    engine.choose_variant(variant);
    if (!engine.variant_problem().empty()) throw std::invalid_argument(engine.variant_problem());
    engine.set_table_folder(tables);
    if (!strategy.empty()) engine.choose_strategy(strategy);
  }
};

class Program {
 public:
  Program() {
    app_.set_version_flag("--version", "tiaojia " TIAOJIA_VERSION);
    app_.require_subcommand(0, 1);
    setup_.add_variant_flags(app_);
    setup_.add_strategy_flag(app_);
    app_.add_option("--tables", setup_.tables,
                    "The folder of solved tables (the option TablePath)");
    app_.add_option("--protocol", protocol_,
                    "The protocol (default: detected from the first command)")
        ->transform(CLI::IsMember({"ugi", "uci", "gtp"}, CLI::ignore_case));
    add_variants();
    add_perft();
    add_bench();
    add_solve();
    add_map();
    add_book();
    add_train();
    app_.footer("Example:\n  printf 'go depth 9\\n' | tiaojia --variant heshang");
  }

  int run(int argc, char** argv) {
    try {
      parse_as_typed<CLI::ValidationError>(app_, argc, argv);
    } catch (const CLI::ParseError& error) {
      return app_.exit(error) == 0 ? 0 : exit_wrong_usage;
    }
    setup_.apply(engine_);
    remark_on_idle_flags();
    action_();
    return 0;
  }

 private:
  void remark_on_idle_flags() const {
    for (const CLI::App* command : app_.get_subcommands()) {
      const auto remark = [&](const std::string& flag, const std::string& cause) {
        const CLI::Option* inner = command->get_option_no_throw(flag);
        const CLI::Option* outer = app_.get_option_no_throw(flag);
        if ((inner != nullptr && !inner->empty()) || (outer != nullptr && !outer->empty())) {
          std::cerr << "tiaojia: " << flag << " has no effect " << cause << '\n';
        }
      };
      for (const std::string flag : {"--strategy", "--tables", "--protocol"}) {
        if (command->get_option_no_throw(flag) == nullptr)
          remark(flag, "on " + command->get_name());
      }
      if (!setup_.variant_file.empty() && !engine_.plays_variant_file()) {
        remark("--variant-file", "when --variant names another variant");
      }
      for (const char* flag : {"--depth", "--strategy", "--tables"}) {
        if (bench_.playouts) remark(flag, "with --playouts");
      }
      for (const char* flag : {"--nodes", "--heats"}) {
        if (book_kind_ != "unbalanced") remark(flag, "without --kind unbalanced");
      }
      if (book_kind_ == "unbalanced" || book_kind_ == "random")
        remark("--tables", "with --kind " + book_kind_);
    }
  }

  CLI::App& add_command(const std::string& name, const std::string& summary,
                        const std::string& example, const std::function<void()>& action) {
    CLI::App& command = *app_.add_subcommand(name, summary);
    command.footer("Example:\n  tiaojia " + name + " " + example);
    command.callback([this, action] { action_ = action; });
    setup_.add_variant_flags(command);
    return command;
  }

  void add_variants() {
    add_command("variants", "List the variants, or check and show one", "--json", [this] {
      list_variants(engine_, json_, !setup_.variant.empty() || !setup_.variant_file.empty());
    }).add_flag("--json", json_, "Print each variant's full definition as JSON");
  }

  void add_perft() {
    CLI::App& command =
        add_command("perft", "Count the move sequences of a given length",
                    "--variant wuhua --depth 5", [this] { run_perft(engine_, perft_); });
    command.add_option("depth,--depth", perft_.depth, "The length of the sequences, in plies")
        ->check(CLI::Range(0, max_perft_depth))
        ->capture_default_str();
    command.add_option("--fen", perft_.fen, "The position (default: the start)");
  }

  void add_bench() {
    CLI::App& command =
        add_command("bench", "Search fixed positions; print a repeatable node count and the speed",
                    "--depth 8", [this] { run_bench(engine_, bench_); });
    setup_.add_strategy_flag(command);
    command.add_option("--tables", setup_.tables,
                       "The folder of solved tables, for --strategy perfect");
    command.add_option("depth,--depth", bench_.depth, "The search depth, in plies")
        ->check(CLI::Range(1, 200))
        ->capture_default_str();
    command.add_flag("--playouts", bench_.playouts, "Time random games instead of searches");
  }

  void add_solve() {
    CLI::App& command =
        add_command("solve", "Solve a variant, and write a table of every position's value",
                    "--variant tiaojiaqi --out tables", [this] {
                      refuse_databases_among_tables(engine_.variant_name(), solve_.folder);
                      run_solve(engine_, solve_);
                    });
    command
        .add_option("--pieces", solve_.pieces,
                    "The number of pieces of both sides together (default: as at the start)")
        ->check(CLI::Range(2, max_points - 1));
    command.add_option("--out", solve_.folder, "The folder to write the tables to")
        ->capture_default_str();
    command
        .add_option("--threads", solve_.threads,
                    "The number of threads (default: one per available core)")
        ->check(CLI::Range(1, 1024));
    command.add_flag("--verify", solve_.verify, "Check every entry against its successors");
    command
        .add_option("--sample", solve_.sample, "Verify only this many entries, chosen at random")
        ->check(CLI::Range(std::uint64_t{1}, std::uint64_t{1} << 60).description("POSITIVE"));
    command
        .add_flag("--estimate", solve_.estimate,
                  "Estimate the memory, disk and time needed, without solving")
        ->excludes("--verify", "--sample");
    command.add_flag("--json", solve_.json, "Print the result as JSON");
  }

  void add_map() {
    CLI::App& command =
        add_command("map", "List a small game's positions, their values and where each move leads",
                    "--variant xifu-tiaojing", [this] {
                      using enum MapFormat;
                      print_map(engine_, json_ ? json : dot_ ? dot : text);
                    });
    command.add_option("--tables", setup_.tables,
                       "The folder of solved tables; the smallest games need none");
    command.add_flag("--json", json_, "Print the map as JSON");
    command.add_flag("--dot", dot_, "Print the map as a graph for Graphviz")->excludes("--json");
  }

  void add_book() {
    CLI::App& command = add_command(
        "book", "Print an opening book, one FEN per line",
        "--variant tiaojiaqi --tables tables --count 100", [this] {
          if (book_kind_.empty()) book_kind_ = setup_.tables.empty() ? "random" : "sharp";
          book_.kind =
              static_cast<BookKind>(std::ranges::find(book_kinds, book_kind_) - book_kinds.begin());
          print_book(engine_, book_, book_searches_);
        });
    command.add_option("--tables", setup_.tables, "The folder of solved tables");
    command
        .add_option("--kind", book_kind_,
                    "random: after random moves; sharp: drawn, but easy to lose; long: slow wins; "
                    "unbalanced: one side leads (default: sharp with --tables, otherwise random)")
        ->transform(CLI::IsMember(std::vector<std::string>(book_kinds.begin(), book_kinds.end()),
                                  CLI::ignore_case));
    command.add_option("--count", book_.size, "The number of openings")
        ->check(CLI::Range(1, 100'000))
        ->capture_default_str();
    command.add_option("--plies", book_.most_plies, "The maximum length of an opening")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    command.add_option("--nodes", book_searches_.nodes, "Nodes per search, for --kind unbalanced")
        ->check(CLI::Range(100, 100'000'000))
        ->capture_default_str();
    command
        .add_option("--heats", book_searches_.heats,
                    "Rounds of games that each drop the worst quarter of the candidates, for "
                    "--kind unbalanced")
        ->check(CLI::Range(0, 10))
        ->capture_default_str();
    command.add_option("--seed", book_.seed, "The seed of the random moves")->capture_default_str();
  }

  void add_train() {
    CLI::App& command =
        add_command("train", "Train a network for a variant, for the option EvalFile",
                    "--variant-file mine.toml --out mine.tjn", [this] {
                      train_.tables = setup_.tables;
                      learning::train(engine_.game().shared_variant(), train_);
                    });
    command.add_option(
        "--tables", setup_.tables,
        "The folder of solved tables; without a table of the variant, training uses self-play");
    learning::add_training_flags(command, train_);
  }

  void speak() {
    LineInput input;
    const bool gtp = protocol_.empty() ? starts_with_gtp(input) : protocol_ == "gtp";
    (gtp ? run_gtp_session : run_ugi_session)(engine_, input);
  }

  CLI::App app_{
      "An engine for 挑夾棋 and the Chinese blocking games.\n"
      "With no subcommand it reads UGI, UCI or GTP commands; type help for a list.",
      "tiaojia"};
  Engine engine_;
  Setup setup_;
  std::string protocol_;
  bool json_ = false;
  bool dot_ = false;
  PerftRequest perft_;
  BenchRequest bench_;
  SolveRequest solve_;
  BookRequest book_;
  learning::TrainRequest train_;
  std::string book_kind_;
  BookSearches book_searches_;
  std::function<void()> action_ = [this] { speak(); };
};

}  // namespace
}  // namespace tiaojia

int main(int argc, char** argv) {
  try {
    tiaojia::platform::prepare_console();
    tiaojia::refuse_to_overwrite_database(tiaojia::platform::standard_output_path());
    const int status = tiaojia::Program().run(argc, argv);
    tiaojia::flush_standard_output();
    return status;
  } catch (const std::exception& error) {
    std::cerr << "tiaojia: " << error.what() << '\n';
    return tiaojia::exit_failed;
  }
}
