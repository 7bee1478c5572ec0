#include <fmt/format.h>

#include <algorithm>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/settings/flags.hpp"
#include "arena/settings/overrides.hpp"

namespace tiaojia::arena {
namespace {

void apply_directive(RunSettings& settings, const Directive& directive, RepeatedValues& repeated) {
  const auto& flags = run_flags();
  const auto flag = std::find_if(flags.begin(), flags.end(), [&](const Flag& known) {
    return same_ignoring_case(known.name, directive.flag);
  });
  if (flag == flags.end()) {
    Words names;
    names.reserve(flags.size());
    for (const Flag& known : flags) names.push_back(known.name);
    throw UsageError("is not a setting" + did_you_mean(directive.flag, names));
  }
  const Words& words = directive.words;
  if (!directive.keys.empty() && !flag->takes_keys()) throw UsageError("takes no table of keys");
  repeated.add(*flag, directive, settings.notes);
  if (flag->takes == Flag::Takes::nothing) {
    if (words.size() > 1) throw UsageError("takes true or false");
    if (!words.empty() && !parse_switch(words[0])) return;
  } else if (flag->needs_value() && words.empty() && directive.keys.empty()) {
    throw UsageError("needs a value");
  } else if (flag->takes == Flag::Takes::one_word && words.size() > 1) {
    throw UsageError("takes one value");
  }
  flag->apply(settings, directive);
  settings.applied.push_back(directive);
}

}  // namespace

void apply_directives(RunSettings& settings, const std::vector<Directive>& directives) {
  for (const Directive& directive : directives) {
    if (directive.flag == "variant") settings.variants.clear();
    if (directive.flag == "variant-file") settings.variant_files.clear();
    if (directive.flag == "referee") settings.referees.clear();
  }
  RepeatedValues repeated;
  for (const Directive& directive : directives) {
    const auto located = [&](const std::exception& error, std::string_view advice = "") {
      return UsageError(fmt::format("{} {}{}", directive.place(), error.what(), advice));
    };
    try {
      apply_directive(settings, directive, repeated);
    } catch (const UnknownKey& error) {
      // In TOML a key belongs to the last table above it.
      throw located(error, directive.keys.empty()
                               ? ""
                               : " (the event's own settings go above the first [table])");
    } catch (const UsageError& error) {
      throw located(error);
    } catch (const std::invalid_argument& error) {
      throw located(error);
    }
  }
}

std::vector<Directive> directives_of(const PlaySettings& play) {
  const auto keyed = [](std::string_view key, const auto& value) {
    return fmt::format("{}={}", key, value);
  };
  const Format& format = play.format;
  std::vector<Directive> all = {
      {"tournament", {std::string(format.name())}},
      {"seeds", {fmt::to_string(format.seeds)}},
      {"games", {fmt::to_string(format.games)}},
      {"openings",
       {keyed("order", play.openings.shuffled ? "random" : "sequential"),
        keyed("start", play.openings.start)}},
  };
  if (play.openings.plies) all.back().words.push_back(keyed("plies", *play.openings.plies));
  if (format.kind == Format::Kind::knockout)
    all.push_back({"playoffs", {fmt::to_string(format.playoffs)}});
  if (format.kind == Format::Kind::placing)
    all.push_back({"error", {fmt::to_string(format.wanted_error)}});
  if (format.is_tuning()) all.push_back({"param", {}});
  for (const auto& [name, low, high, whole] : play.tuned) {
    all.back().words.push_back(whole ? fmt::format("{}={:.0f}..{:.0f}", name, low, high)
                                     : fmt::format("{}={:#}..{:#}", name, low, high));
  }
  if (!format.swap_sides) all.push_back({"noswap", {}});
  if (format.reverse) all.push_back({"reverse", {}});
  if (const auto& rule = play.adjudication.resign) {
    all.push_back({"resign",
                   {keyed("movecount", rule->move_count), keyed("score", rule->score),
                    keyed("twosided", rule->two_sided)}});
  }
  if (const auto& rule = play.adjudication.draw) {
    all.push_back({"draw",
                   {keyed("movenumber", rule->move_number), keyed("movecount", rule->move_count),
                    keyed("score", rule->score)}});
  }
  if (const int moves = play.adjudication.max_moves) {
    all.push_back({"maxmoves", {fmt::to_string(moves)}});
    if (play.adjudication.material_wins) all.back().words.emplace_back("winner=material");
  }
  if (play.tables.any()) all.push_back({"tables", {}});
  if (play.tables.win) all.back().words.push_back(keyed("win", *play.tables.win));
  if (play.tables.draw) all.back().words.push_back(keyed("draw", *play.tables.draw));
  if (const auto& test = play.sprt) {
    all.push_back(
        {"sprt",
         {keyed("elo0", test->elo0), keyed("elo1", test->elo1), keyed("alpha", test->alpha),
          keyed("beta", test->beta), keyed("model", ratings::to_string(test->model))}});
  }
  return all;
}

std::vector<Directive> directives_of(const SessionSettings& session) {
  std::vector<Directive> all = {
      {"concurrency", {fmt::to_string(session.concurrency)}},
      {"startup-ms", {fmt::to_string(session.startup_time.count())}},
      {"ucinewgame-ms", {fmt::to_string(session.ready_time.count())}},
      {"wait", {fmt::to_string(session.pause_between_games.count())}},
      {"ratinginterval", {fmt::to_string(session.rating_interval)}},
  };
  if (session.use_affinity) {
    all.push_back({"use-affinity", {fmt::format("{}", fmt::join(session.processors, ","))}});
  }
  if (!session.table_folder.empty()) {
    all.push_back({"tables", {"dir=" + absolute(session.table_folder).string()}});
  }
  if (session.sandbox) all.push_back({"sandbox", {}});
  if (session.freeze_idle) all.push_back({"freeze-idle", {}});
  if (session.skip_broken) all.push_back({"skip-broken", {}});
  for (const auto& [flag, file] :
       {std::pair{"pgnout", session.pgn_file}, {"log", session.log_file}}) {
    if (!file.empty()) all.push_back({flag, {"file=" + absolute(file).string()}});
  }
  if (!session.log_folder.empty()) {
    if (session.log_file.empty()) all.push_back({"log", {}});
    all.back().words.push_back("dir=" + absolute(session.log_folder).string());
  }
  return all;
}

}  // namespace tiaojia::arena
