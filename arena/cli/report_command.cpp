#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <memory>

#include "arena/base/output_file.hpp"
#include "arena/cli/command.hpp"
#include "arena/cli/list_flags.hpp"
#include "arena/cli/print.hpp"
#include "arena/web/entrant_page.hpp"
#include "arena/web/html_report.hpp"

namespace tiaojia::arena {

void define_report_command(Command& command) {
  command.summary = "Write the results, with charts and games to replay, as one HTML file";
  command.example = "tiaojia-arena report -db results.db -event new-vs-old -o report.html";
  const auto settings = std::make_shared<HtmlReportSettings>();
  const auto output = std::make_shared<std::string>();
  CLI::App& flags = command.flags;
  flags.add_option("-o,--output", *output, "The file to write")->type_name("FILE")->required();
  flags.add_option("--event", settings->events, "Only these events (default: all)")
      ->type_name("NAME");
  flags
      .add_option("--exclude", settings->excluded, "Hide these players' names; their results stand")
      ->type_name("NAME");
  flags.add_flag(
      "--private", settings->with_engine_output,
      "Also show players' commands and options, and what they wrote when they forfeited");
  flags
      .add_option("--games", settings->replays,
                  "Games per event to include for replay (default 200)")
      ->check(CLI::Range(0, 10'000));
  flags.add_option("--tables", settings->tables, "Solved tables, to mark the moves that lost")
      ->type_name("DIR");
  const auto anchors = std::make_shared<Words>();
  declare_list_flags(command, *anchors, settings->list.latest);
  const auto player =
      declare_name(command, "--player", "Write a feedback page for this entrant only", false);
  flags.get_option("--player")
      ->excludes("--exclude", "--private", "--games", "--tables", "--anchor", "--latest");
  command.run = [&command, settings, output, anchors, player] {
    settings->list.anchors = parse_anchors(*anchors);
    Store store(command.database, Store::Mode::existing);
    const HtmlReport report = command.flags.count("--player") == 0
                                  ? html_report(store, *settings)
                                  : HtmlReport{entrant_page(store, *player, settings->events)};
    replace_file(*output, [&](const TextSink& write) { write(report.page); });
    print_format("Wrote {} ({:.1f} MB).\n", *output, static_cast<double>(report.page.size()) / 1e6);
    if (report.replays < report.games) {
      print_format("It counts all {} games and can replay {}; -games sets how many per event.\n",
                   report.games, report.replays);
    }
    return 0;
  };
}

}  // namespace tiaojia::arena
