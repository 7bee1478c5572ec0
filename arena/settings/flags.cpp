#include "arena/settings/flags.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "arena/base/errors.hpp"
#include "arena/base/words.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/worker_words.hpp"
#include "engine/support/parallel.hpp"

namespace tiaojia::arena {
namespace {

using Text = const std::string&;
using Run = RunSettings&;
using Given = const Directive&;
using enum Flag::Takes;

constexpr int max_moves = 1'000'000;
constexpr int highest_score = 1'000'000'000;

std::chrono::milliseconds parse_millis(Text text, int least) {
  return std::chrono::milliseconds(parse_integer(text, least, 86'400'000));
}

Key ignored_key(Run run, Text flag, Text name) {
  return {name, [&run, note = fmt::format("-{} {}= is ignored", flag, name)](Text) {
            run.notes.push_back(note);
          }};
}

/// A user's file named "builtin" or "random" takes priority over the keyword.
std::filesystem::path book_named(Given given, Text word) {
  std::error_code ignored;
  const bool is_builtin = same_ignoring_case(word, OpeningSettings::builtin);
  if (!is_builtin && !same_ignoring_case(word, "random")) return given.path(word);
  if (exists(given.path(word), ignored)) return absolute(given.path(word));
  return is_builtin ? OpeningSettings::builtin : "";
}

void read_openings_flag(Run run, Given given) {
  OpeningSettings& book = run.play.openings;
  read_keys(
      given,
      {{"file",
        [&](Text value) {
          book.book = book_named(given, value);
          run.names_book = true;
        }},
       {"order", [&](Text v) { book.shuffled = parse_choice(v, {"sequential", "random"}) == 1; }},
       {"start", [&](Text value) { book.start = parse_integer(value, 1, max_rounds); }},
       {"plies", [&](Text value) { book.plies = parse_integer(value, 0, 10'000); }},
       // Accepted but unused: the format is detected from the file's contents.
       {"format", [](Text value) { parse_choice(value, {"epd", "pgn", "fen", "txt"}); }},
       ignored_key(run, "openings", "policy")},
      "file");
}

void read_sprt_flag(Run run, Given given) {
  const bool first = !run.play.sprt;
  ratings::SprtSettings test = run.play.sprt.value_or(ratings::SprtSettings{});
  if (first) test.elo0 = test.elo1 = std::numeric_limits<double>::infinity();
  read_keys(given, {{"elo0", [&](Text value) { test.elo0 = parse_real(value); }},
                    {"elo1", [&](Text value) { test.elo1 = parse_real(value); }},
                    {"alpha", [&](Text value) { test.alpha = parse_real(value); }},
                    {"beta", [&](Text value) { test.beta = parse_real(value); }},
                    {"model", [&](Text name) { test.model = ratings::parse_sprt_model(name); }}});
  if (std::isinf(test.elo0) || std::isinf(test.elo1)) throw UsageError("needs elo0= and elo1=");
  ratings::validate(test);
  run.play.sprt = test;
}

void read_resign_flag(Run run, Given given) {
  auto rule = run.play.adjudication.resign.value_or(AdjudicationSettings::Resign{});
  read_keys(given,
            {{"movecount", [&](Text v) { rule.move_count = parse_integer(v, 1, max_moves); }},
             {"score", [&](Text v) { rule.score = parse_integer(v, 0, highest_score); }},
             {"twosided", [&](Text value) { rule.two_sided = parse_switch(value); }}});

  run.play.adjudication.resign = rule;
}

void read_draw_flag(Run run, Given given) {
  auto rule = run.play.adjudication.draw.value_or(AdjudicationSettings::Draw{});
  read_keys(given,
            {{"movenumber", [&](Text v) { rule.move_number = parse_integer(v, 0, max_moves); }},
             {"movecount", [&](Text v) { rule.move_count = parse_integer(v, 1, max_moves); }},
             {"score", [&](Text v) { rule.score = parse_integer(v, 0, highest_score); }}});
  run.play.adjudication.draw = rule;
}

void read_tables_flag(Run run, Given given) {
  TableThresholds& plies = run.play.tables;
  read_keys(given,
            {{"dir", [&](Text value) { run.session.table_folder = given.path(value); }},
             {"win", [&](Text value) { plies.win = parse_integer(value, 1, max_moves); }},
             {"draw", [&](Text value) { plies.draw = parse_integer(value, 0, max_moves); }}},
            "dir");
}

/// A number after -repeat sets a minimum for -games.
void read_repeat_flag(Run run, Given given) {
  if (given.words.size() > 1) throw UsageError("takes one number");
  const std::string word = given.words.empty() ? "2" : given.words[0];
  const bool is_number = word.find_first_not_of("0123456789") == std::string::npos;
  const int times = is_number ? parse_integer(word, 0, max_rounds) : parse_switch(word) ? 2 : 0;
  run.least_games = times == 1 ? 2 : times;
}

/// Zero and below count back from the number of processors, as in fastchess.
void read_concurrency_flag(Run run, Given given) {
  const int games = parse_integer(given.words[0], -4096, 4096);
  run.session.concurrency = games > 0 ? games : std::max(1, all_cores() + games);
  run.session.names_concurrency = true;
}

void read_move_limit_flag(Run run, Given given) {
  AdjudicationSettings& rules = run.play.adjudication;
  read_keys(given,
            {{"moves", [&](Text value) { rules.max_moves = parse_integer(value, 0, max_moves); }},
             {"winner",
              [&](Text v) { rules.material_wins = parse_choice(v, {"none", "material"}) == 1; }}},
            "moves");
}

void read_shard_flag(Run run, Given given) {
  const std::size_t slash = given.words[0].find('/');
  if (slash == std::string::npos) throw UsageError("write I/N, such as 2/8");
  const int count = parse_integer(given.words[0].substr(slash + 1), 1, 100'000);
  const int index = parse_integer(given.words[0].substr(0, slash), 1, count);
  run.session.shard = Shard{index, count};
}

/// The keys of -pgnout and -log.
void read_output_flag(Run run, Text flag, Given given, std::filesystem::path& file, bool& append,
                      const Words& ignored, std::filesystem::path* folder = nullptr) {
  std::vector<Key> known = {{"file", [&](Text value) { file = given.path(value); }},
                            {"append", [&](Text value) { append = parse_switch(value); }}};
  if (folder != nullptr) known.push_back({"dir", [&](Text value) { *folder = given.path(value); }});
  for (Text name : ignored) known.push_back(ignored_key(run, flag, name));
  read_keys(given, known, "file");
  if (!file.empty() || (folder != nullptr && !folder->empty())) return;
  file = given.path(flag == "log" ? "tiaojia-arena.log" : "tiaojia-arena.pgn");
  run.notes.push_back(fmt::format("-{} names no file, so it writes to {}", flag, file.string()));
}

void read_param_flag(Run run, Given given) {
  constexpr double widest = 1e12;
  for (Text word : given.words) {
    const std::size_t equals = word.find('=');
    const std::size_t dots = word.find("..", equals);
    if (equals == 0 || dots == std::string::npos || word.find("...") != std::string::npos)
      throw UsageError("write NAME=LOW..HIGH");
    const std::string low = word.substr(equals + 1, dots - equals - 1);
    const std::string high = word.substr(dots + 2);
    const std::size_t prefix = lower_case(word).starts_with("option.") ? 7 : 0;
    const TunedOption option{word.substr(prefix, equals - prefix), parse_real(low),
                             parse_real(high),
                             (low + high).find_first_of(".eE") == std::string::npos};
    if (option.low >= option.high || option.low < -widest || option.high > widest)
      throw UsageError(
          fmt::format("{}: LOW must be less than HIGH, and both within {:g}", word, widest));
    for (const TunedOption& earlier : run.play.tuned) {
      if (same_ignoring_case(earlier.name, option.name))
        throw UsageError("names " + option.name + " twice");
    }
    run.play.tuned.push_back(option);
  }
}

/// Players are built only after all flags are read. Check the keys now, so that an error can name
/// the flag or line that caused it.
Directive checked_engine_keys(Run run, Given given) {
  EngineSettings trial;
  std::vector<SweptKey> sweeps;
  apply_engine_keys(trial, given, run.notes, &sweeps);
  return given;
}

std::vector<Flag> player_flags() {
  constexpr auto group = Flag::Group::players;
  return {
      {"engine", group, keys, "KEY=VALUE",
       "A player: cmd= name= dir= args= arg= proto=ugi|uci option.NAME= version= files=PATH "
       "writes=FILE "
       "memory=MB sendmoves=true restart=on; limits: tc=[moves/][min:]sec[+inc] st=SEC nodes= "
       "depth= "
       "timemargin=MS timeout=SEC; a player for each value: sweep=nodes:100,400 "
       "sweep=option.NAME:A,B",
       [](Run run, Given given) { run.engines.push_back(checked_engine_keys(run, given)); }},
      {"each", group, keys, "KEY=VALUE",
       "Keys for every player. A key on a player's own -engine overrides them",
       [](Run run, Given given) { run.each.push_back(checked_engine_keys(run, given)); }},
      {"engines", group, words, "DIR",
       "Add a sandboxed player for each submission in DIR: a program, a source file, a zip, or a "
       "folder with an engine.toml",
       [](Run run, Given given) {
         for (Text folder : given.words) run.engine_folders.push_back(given.path(folder));
       }},
      {"max-submission", group, one_word, "MB", "The size limit of a submission (default 100)",
       [](Run run, Given n) { run.max_submission_megabytes = parse_integer(n.words[0], 1, 900); }},
      {"build-time", group, one_word, "SEC",
       "The time limit for building a submission (default 120)",
       [](Run run, Given n) { run.build_seconds = parse_integer(n.words[0], 1, 86'400); }},
      {"no-sandbox", group, nothing, "",
       "Run the players without the sandbox and without -freeze-idle",
       [](Run run, Given) {
         run.unconfined = true;
         run.session.sandbox = run.session.freeze_idle = false;
       }},
      {"variant", group, words, "A,B", "The variants to play, or all (default tiaojiaqi)",
       [](Run run, Given given) {
         const std::size_t before = run.variants.size();
         for (Text list : given.words) {
           for (const auto name : split_at(list, ",")) run.variants.emplace_back(name);
         }
         if (run.variants.size() == before) throw UsageError("names no variant");
       }},
      {"variant-file", group, words, "FILE", "A TOML file with a variant of your own",
       [](Run run, Given given) {
         for (Text file : given.words) run.variant_files.push_back(given.path(file));
       }},
  };
}

std::vector<Flag> game_flags() {
  constexpr auto group = Flag::Group::games;
  return {
      {"event", group, one_word, "NAME",
       "The event's name; reuse a name to resume or extend that event",
       [](Run run, Given given) {
         if (trimmed(given.words[0]).empty()) throw UsageError("the name is empty");
         run.event = given.words[0];
       }},
      {"referee", group, keys, "KEY=VALUE",
       "A program that knows the rules of another game: cmd= name=GAME args= arg= dir= "
       "option.NAME= files= timeout=SEC",
       [](Run run, Given given) { run.referees.push_back(checked_engine_keys(run, given)); }},
      {"tournament", group, one_word, "KIND", "roundrobin (default), gauntlet, swiss or knockout",
       [](Run run, Given given) {
         std::string& kind = run.play.format.kind = lower_case(trimmed(given.words[0]));
         std::erase(kind, '-');
       }},
      {"seeds", group, one_word, "N",
       "In a gauntlet, the first N players play all the others (default 1)",
       [](Run run, Given n) { run.play.format.seeds = parse_integer(n.words[0], 1, max_players); }},
      {"rounds", group, one_word, "N",
       "The number of rounds (default 1; with -sprt, until the test is decided)",
       [](Run run, Given given) { run.rounds = parse_integer(given.words[0], 1, max_rounds); }},
      {"games", group, one_word, "N", "Games of a pairing in each round and variant (default 2)",
       [](Run run, Given n) { run.play.format.games = parse_integer(n.words[0], 1, max_rounds); }},
      {"repeat", group, any_words, "", "Play each opening twice, sides swapped (the default)",
       read_repeat_flag},
      {"noswap", group, nothing, "", "Do not swap sides",
       [](Run run, Given) { run.play.format.swap_sides = false; }},
      {"reverse", group, nothing, "", "The second player of each pairing moves first",
       [](Run run, Given) { run.play.format.reverse = true; }},
      {"openings", group, keys, "KEY=VALUE",
       "file=BOOK|builtin|random order=sequential|random start=N plies=N; the default is random "
       "openings, or the builtin book for -sprt and tune",
       read_openings_flag, "file"},
      {"srand", group, one_word, "N", "The seed of openings and engines",
       [](Run run, Given given) { run.seed = parse_seed(given.words[0]); }},
      {"sprt", group, keys, "KEY=VALUE",
       "Run an SPRT, and stop once it is decided: elo0= elo1= alpha=0.05 beta=0.05 "
       "model=normalized|logistic",
       read_sprt_flag},
      {"resign", group, any_keys, "KEY=VALUE",
       "Adjudicate a loss: movecount= score= twosided=", read_resign_flag},
      {"draw", group, any_keys, "KEY=VALUE",
       "Adjudicate a draw: movenumber= movecount= score=", read_draw_flag},
      {"tables", group, keys, "DIR [win=N] [draw=M]",
       "Adjudicate a win that is at most N plies away, or a draw that has held for M plies",
       read_tables_flag, "dir"},
      {"maxmoves", group, keys, "N [winner=material]",
       "Adjudicate a draw after N moves (2N plies). With winner=material, the side with more "
       "pieces wins",
       read_move_limit_flag, "moves"},
  };
}

std::vector<Flag> contest_flags() {
  constexpr auto group = Flag::Group::games;
  return {
      {"update", group, nothing, "",
       "Add new and changed submissions from -engines to an existing event",
       [](Run run, Given) { run.update = run.session.skip_broken = true; }},
      {"seeding", group, one_word, "order|rating",
       "Seed a Swiss or knockout in the order given (default), or by the database's ratings",
       [](Run run, Given given) {
         run.seed_by_rating = parse_choice(given.words[0], {"order", "rating"}) == 1;
       }},
      {"playoffs", group, one_word, "N",
       "In a knockout, the maximum number of extra matches after a tie (default 2)",
       [](Run run, Given n) { run.play.format.playoffs = parse_integer(n.words[0], 0, 1000); }},
      {"top", group, one_word, "N", "Take the best N players of the event that -from names",
       [](Run run, Given n) { run.finalists = parse_integer(n.words[0], 2, max_players); }},
      {"from", group, one_word, "EVENT",
       "Play with that event's variants, openings and adjudication",
       [](Run run, Given given) { run.earlier_event = given.words[0]; }},
      {"error", group, one_word, "ELO", "Play until the error bar is this small (default 30)",
       [](Run run, Given given) {
         run.play.format.wanted_error = parse_real(given.words[0]);
         if (run.play.format.wanted_error < 1) throw UsageError("the minimum is 1");
       }},
      {"param", group, words, "NAME=LOW..HIGH",
       "An option to tune, starting from option.NAME= or its default", read_param_flag},
  };
}

std::vector<Flag> session_flags() {
  constexpr auto group = Flag::Group::session;
  return {
      {"db", Flag::Group::file, one_word, "", "",
       [](Run run, Given given) { run.database = given.path(given.words[0]); }},
      {"concurrency", group, one_word, "N",
       "Games at a time (default 1); 0 means one per processor", read_concurrency_flag},
      {"worker", group, keys, "slurm|ssh=HOST|cmd=PROGRAM",
       "Play on other machines. This machine plays too only if you give -concurrency. Keys: "
       "slots=N arg= args= arena=PATH name= cache=DIR timeout=SEC",
       [](Run run, Given given) {
         for (WorkerSettings& worker : read_workers(given))
           run.session.workers.push_back(std::move(worker));
       }},
      {"force-concurrency", group, nothing, "", "Allow more timed games at a time than processors",
       [](Run run, Given) { run.session.force_concurrency = true; }},
      {"use-affinity", group, any_words, "[CPUS]",
       "Bind each game to its own processors, optionally from a list such as 0,2-5",
       [](Run run, Given given) {
         run.session.use_affinity = true;
         run.session.processors =
             parse_processor_list(fmt::format("{}", fmt::join(given.words, ",")));
       }},
      {"shard", group, one_word, "I/N", "Split the schedule into N parts, and play only part I",
       read_shard_flag},
      {"expect", group, one_word, "H1|H0",
       "Exit with status 3 unless the SPRT accepts this hypothesis",
       [](Run run, Given given) {
         run.session.expected = ratings::parse_hypothesis(given.words[0]);
       }},
      {"skip-broken", group, nothing, "", "Skip players that fail to start, and list them",
       [](Run run, Given) { run.session.skip_broken = true; }},
      {"sandbox", group, nothing, "", "Confine each player with bubblewrap",
       [](Run run, Given) { run.session.sandbox = true; }},
      {"freeze-idle", group, nothing, "", "Suspend each player while it is not its turn",
       [](Run run, Given) { run.session.freeze_idle = true; }},
      {"startup-ms", group, one_word, "MS", "Time for an engine to start (default 10000)",
       [](Run run, Given given) { run.session.startup_time = parse_millis(given.words[0], 1); }},
      {"ucinewgame-ms", group, one_word, "MS", "Time to get ready for a game (default 10000)",
       [](Run run, Given given) { run.session.ready_time = parse_millis(given.words[0], 1); }},
      {"wait", group, one_word, "MS", "Pause between games",
       [](Run run, Given given) {
         run.session.pause_between_games = parse_millis(given.words[0], 0);
       }},
      {"recover", group, nothing, "", "Restart an engine that crashes (always on)",
       [](Run, Given) {}},
      {"ratinginterval", group, one_word, "N",
       "If the output is not a terminal, print standings every N games (default 10)",
       [](Run run, Given n) {
         run.session.rating_interval = parse_integer(n.words[0], 0, max_rounds);
       }},
      {"json", group, nothing, "", "Print a JSON line for each game, and one for the result",
       [](Run run, Given) { run.session.json = true; }},
      {"output", group, keys, "format=NAME",
       "The style of output that is not a terminal: fastchess or cutechess",
       [](Run run, Given given) {
         const auto format = [&](Text name) {
           run.session.cutechess_lines = parse_choice(name, {"fastchess", "cutechess"}) == 1;
         };
         read_keys(given, {{"format", format}}, "format");
       },
       "format"},
      {"pgnout", group, any_keys, "[file=]FILE",
       "Also write the games as PGN; append=false overwrites the file",
       [](Run run, Given given) {
         read_output_flag(run, "pgnout", given, run.session.pgn_file, run.session.append_pgn,
                          {"notation", "nodes", "seldepth", "nps", "hashfull", "tbhits", "pv",
                           "timeleft", "latency", "min", "fi", "match_line"});
       },
       "file"},
      {"private", group, nothing, "", "Include in the PGN what engines wrote when they forfeited",
       [](Run run, Given) { run.session.with_engine_output = true; }},
      {"log", group, any_keys, "file=FILE|dir=DIR",
       "Log all lines to and from the engines, to one file (file=) or to one file per engine "
       "(dir=); append=false overwrites",
       [](Run run, Given given) {
         read_output_flag(run, "log", given, run.session.log_file, run.session.append_log,
                          {"level", "engine", "realtime", "compress"}, &run.session.log_folder);
       },
       "file"},
  };
}

}  // namespace

const std::vector<Flag>& run_flags() {
  static const std::vector<Flag> all = [] {
    std::vector<Flag> flags;
    for (const auto& part :
         {player_flags(), game_flags(), contest_flags(), session_flags(), foreign_flags()}) {
      flags.insert(flags.end(), part.begin(), part.end());
    }
    return flags;
  }();
  return all;
}

}  // namespace tiaojia::arena
