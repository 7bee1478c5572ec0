#include "arena/settings/run_settings.hpp"

#include <utility>

#include <fmt/format.h>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/overrides.hpp"
#include "engine/rules/catalog.hpp"
#include "engine/rules/error.hpp"
#include "engine/rules/variant_file.hpp"

namespace tiaojia::arena {

std::vector<EngineSettings> players_of(RunSettings& settings) {
  std::vector<EngineSettings> players;
  std::vector<Directive> own_of_player;
  for (const Directive& own : settings.engines) {
    std::vector<Directive> directives = settings.each;
    directives.push_back(own);
    std::ranges::move(read_swept_engines(directives, settings.notes), std::back_inserter(players));
    own_of_player.resize(players.size(), own);
  }
  for (EngineSettings& player : players) {
    player.base = player.copy.empty() ? std::filesystem::current_path() : player.folder;
    player.sandboxed = settings.session.sandbox;
    for (const auto& [name, value] : player.options) {
      if (!is_variant_option(name) || !settings.referees.empty()) continue;
      throw UsageError(fmt::format("option.{}={}: the arena sets this option; use -variant", name,
                                   printable(value, 80)));
    }
  }
  note_own_keys(settings.each, own_of_player, players, settings.notes);
  return players;
}

namespace {

/// A referee's name is the name of its game.
std::vector<EngineSettings> referees_of(RunSettings& settings) {
  std::vector<EngineSettings> referees;
  for (const Directive& own : settings.referees) {
    Directive defaults{"referee", {"timeout=10"}};
    if (settings.variants.size() == 1) defaults.words.push_back("name=" + settings.variants[0]);
    EngineSettings& referee = referees.emplace_back(read_engine({defaults, own}, settings.notes));
    referee.base = std::filesystem::current_path();
    if (!referee.search_limits_text().empty() || referee.send_moves || referee.restart_each_game) {
      throw UsageError(
          "-referee takes no limit except timeout=, and does not take sendmoves= or restart=");
    }
    if (!settings.variant_files.empty() ||
        (!settings.variants.empty() && settings.variants != Words{referee.name})) {
      throw UsageError(
          "-variant and -variant-file are for our own rules; with -referee, name the game with "
          "name=");
    }
    if (std::ranges::count(referees, referee.name, &EngineSettings::name) > 1) {
      throw UsageError("two referees have the name " + printable(referee.name));
    }
  }
  return referees;
}

VariantPtr variant_called(const std::string& name, const std::vector<VariantPtr>& from_files) {
  for (const VariantPtr& variant : from_files) {
    if (answers_to(*variant, name)) return variant;
  }
  try {
    return builtin_variant(name);
  } catch (const RulesError& error) {
    throw UsageError(
        fmt::format("-variant: {}{}", error.what(), did_you_mean(name, builtin_names())));
  }
}

}  // namespace

std::vector<VariantPtr> variants_of(const RunSettings& settings) {
  std::vector<VariantPtr> from_files;
  from_files.reserve(settings.variant_files.size());
  for (const auto& file : settings.variant_files) from_files.push_back(load_variant_file(file));
  std::vector<VariantPtr> chosen;
  const auto choose = [&](const VariantPtr& variant) {
    const auto same = std::ranges::find(chosen, variant->name, [](auto& v) { return v->name; });
    if (same == chosen.end()) return chosen.push_back(variant);
    if (variant_record(**same).fingerprint == variant_record(*variant).fingerprint) return;
    throw UsageError("two different variants are named " + variant->name);
  };
  for (const std::string& name : settings.variants) {
    const Words names = same_ignoring_case(name, "all") ? builtin_names() : Words{name};
    for (const std::string& one : names) choose(variant_called(one, from_files));
  }
  for (const VariantPtr& variant : from_files) choose(variant);
  if (chosen.empty()) choose(builtin_variant(default_variant));
  return chosen;
}

bool RunSettings::has_flag(std::string_view name) const {
  return std::ranges::any_of(applied,
                             [&](auto& used) { return same_ignoring_case(used.flag, name); });
}

EventRequest request_from_flags(RunSettings& settings) {
  EventRequest request{.name = settings.event,
                       .spec = {settings.play},
                       .seed = settings.seed,
                       .rounds = settings.rounds,
                       .unconfined = settings.unconfined,
                       .seed_by_rating = settings.seed_by_rating,
                       .chose_openings = settings.names_book || settings.play.openings.plies,
                       .encoding = settings.encoding};
  EventSpec& spec = request.spec;
  spec.session = settings.session;
  spec.format.games = std::max(spec.format.games, settings.least_games);
  if (spec.sprt && !request.rounds) request.rounds = max_rounds;
  for (const EngineSettings& player : players_of(settings))
    request.candidates.push_back({{.engine = player}});
  for (const EngineSettings& referee : referees_of(settings))
    spec.variants.push_back({{.name = referee.name}, Participant{.engine = referee}});
  if (!spec.variants.empty()) return request;
  for (const VariantPtr& rules : variants_of(settings))
    spec.variants.push_back({variant_record(*rules)});
  return request;
}

void settle(EventRequest& request, const RunSettings& settings) {
  EventSpec& spec = request.spec;
  const std::size_t players = request.candidates.size();
  require(players <= max_players, fmt::format("at most {} players can play", max_players));
  for (Candidate& candidate : request.candidates) {
    EngineSettings& player = candidate.engine;
    if (!player.search_limits_text().empty() || player.limits.infinite_time) continue;
    require(
        settings.default_move_time.count() > 0,
        fmt::format("{} has no limit: add tc=, st=, nodes= or depth= to its -engine or to -each",
                    printable(player.name)));
    player.limits.move_time = settings.default_move_time;
    request.notes.push_back(fmt::format("{} has no limit, so it gets {}", printable(player.name),
                                        player.search_limits_text()));
  }
  if (settings.least_games > 2) {
    request.notes.push_back(
        fmt::format("-repeat {} gives {} games a round, with a new opening for every two",
                    settings.least_games, spec.format.games));
  }
  AdjudicationSettings& rules = spec.adjudication;
  if (spec.variants.front().referee) {
    require(!rules.material_wins,
            "winner=material needs our own rules, and cannot be used with -referee");
    require(spec.session.table_folder.empty() && !spec.tables.any(),
            "-tables needs our own rules, and cannot be used with -referee");
    // Other rules may let a game go on for ever.
    if (rules.max_moves == 0) rules.max_moves = 1000;
  }
  require(!rules.material_wins || rules.max_moves > 0, "winner=material needs a number of moves");
  if (!spec.session.table_folder.empty() && !spec.tables.any())
    request.notes.emplace_back("-tables adjudicates nothing without win=N or draw=M");
  if (spec.sprt) {
    require(players == 2, fmt::format("-sprt compares exactly two players, not {}", players));
    require(spec.format.games == 1 || spec.format.games % 2 == 0,
            "-sprt counts pairs, so -games must be even, or 1");
  }
  require(!spec.session.shard || (!request.name.empty() && request.seed),
          "-shard needs -event and -srand, so that all shards have the same schedule");
}

std::vector<std::filesystem::path> input_files(const RunSettings& settings) {
  std::vector<std::filesystem::path> files = settings.variant_files;
  files.push_back(settings.play.openings.book);
  std::error_code no_folder;
  files.insert(files.end(),
               std::filesystem::directory_iterator(settings.play.openings.book, no_folder), {});
  return files;
}

}  // namespace tiaojia::arena
