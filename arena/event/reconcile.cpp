#include "arena/event/reconcile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "arena/base/digest.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/event/resubmissions.hpp"
#include "arena/model/flag_words.hpp"
#include "arena/players/identity.hpp"
#include "arena/players/matcher.hpp"
#include "arena/schedulers/formats.hpp"

namespace tiaojia::arena {
namespace {

void require_same(std::string_view flag, const auto& before, const auto& after) {
  if (before != after)
    throw RefusedChange(fmt::format("-{} was {} and is now {}", flag, before, after));
}

std::string variant_names(const EventSpec& spec) {
  Words names;
  for (const EventVariant& variant : spec.variants) names.push_back(variant.name);
  return fmt::format("{}", fmt::join(names, ","));
}

void require_same_play(const EventSpec& stored, const EventRequest& wanted) {
  const EventSpec& spec = wanted.spec;
  require_same("srand", stored.seed, wanted.seed.value_or(stored.seed));
  if (is_exam(spec)) require_same("task", stored.format.task, spec.format.task);
  require_same("variant", variant_names(stored), variant_names(spec));
  for (std::size_t i = 0; const EventVariant& variant : spec.variants) {
    const EventVariant& before = stored.variants[i++];
    if (variant.fingerprint != before.fingerprint)
      throw RefusedChange(fmt::format("the variant {} has {}", variant.name,
                                      variant.referee ? "another referee" : "other rules"));
    const bool suite_grows = !before.book.suite.empty() &&
                             variant.book.suite == before.book.suite &&
                             variant.book.size > before.book.size;
    if (variant.book.digest != before.book.digest && !suite_grows)
      throw RefusedChange(variant.book.suite.empty()
                              ? fmt::format("-openings gives {} another book", variant.name)
                              : fmt::format("{} has another suite", variant.name));
  }
  std::map<std::string, std::array<std::optional<Words>, 2>> flags;
  for (const auto& [flag, words] : flag_words(stored)) flags[flag][0] = words;
  for (const auto& [flag, words] : flag_words(spec)) flags[flag][1] = words;
  const auto text = [](const std::optional<Words>& words) -> std::string {
    if (!words) return "not given";
    return words->empty() ? "given" : fmt::format("'{}'", fmt::join(*words, " "));
  };
  for (const auto& [flag, uses] : flags) require_same(flag, text(uses[0]), text(uses[1]));
}

/// Withdraws the replaced player. If the successor is an earlier version, that version is restored
/// with its games.
void withdraw_replaced(EventRecord& event, Candidate& successor) {
  Participant& old = event.players[index_of(event, successor.replaces)];
  const std::string label = printable(old.label);
  if (old.replaced) throw std::runtime_error(label + " has been replaced already");
  if (change_in(old, successor).empty())
    throw std::runtime_error(label + " has not changed, so there is nothing to replace");
  for (Participant& earlier : event.players) {
    if (!earlier.replaced || earlier.seed != old.seed ||
        earlier.engine.name != successor.engine.name || !change_in(earlier, successor).empty())
      continue;
    earlier.withdrawn = earlier.replaced = false;
    successor.id = earlier.id;
    break;
  }
  old.withdrawn = old.replaced = true;
}

/// Some formats keep several versions under one name, so this compares more than the name.
bool is_withdrawn_version(const EventRecord& event, const Candidate& candidate) {
  return format_of(event).retires_players &&
         std::ranges::any_of(event.players, [&](const Participant& player) {
           return player.withdrawn && player.engine.name == candidate.engine.name &&
                  change_in(player, candidate).empty();
         });
}

/// Updates each stored player's paths from its candidate, or marks the player absent. Returns which
/// candidates are stored players.
std::vector<bool> recognise_players(EventRecord& event, EventRequest& wanted,
                                    const std::string& database) {
  const std::size_t leaders = leaders_of(event);
  const bool can_spare = format_of(event).has_spare_opponents;
  const auto matches = match_players(event, wanted.candidates, false);
  std::vector<bool> known(wanted.candidates.size());
  for (std::size_t index = 0; index < matches.size(); ++index) {
    Participant& stored = event.players[index];
    const std::string name = printable(stored.engine.name);
    const bool leads = index < leaders;
    stored.absent = true;
    if (format_of(event).retires_players) {
      const Candidate* const match = matches[index] ? &wanted.candidates[*matches[index]] : nullptr;
      stored.retired =
          match == nullptr || (match->failure.empty() && !change_in(stored, *match).empty());
    }
    if (stored.withdrawn || stored.retired || (!matches[index] && can_spare && !leads)) continue;
    if (!matches[index])
      throw RefusedChange(fmt::format("its player {} is missing", name),
                          "Bring it back, withdraw it, or give this run another -event name");
    if (leads && *matches[index] >= leaders)
      throw RefusedChange(fmt::format("{} must stay first among the players", name));
    known[*matches[index]] = true;
    const Candidate& now = wanted.candidates[*matches[index]];
    if (!now.failure.empty()) continue;
    const std::string change = change_in(stored, now);
    const std::string problem = fmt::format("{} is now another player, since {}", name, change);
    if (change.empty()) {
      stored.absent = false;
      const std::string update =
          printable(now.engine.command) + " has changed, and the players that it runs are the same";
      if (stored.digests["program"] != now.digests.at("program") &&
          std::ranges::count(wanted.notes, update) == 0)
        wanted.notes.push_back(update);
      stored.take_files_of(now);
    } else if (leads) {
      throw RefusedChange(problem, "Undo that, or start an event with another name");
    } else if (can_spare || wanted.must_replace) {
      wanted.notes.push_back(problem + "; it is left out");
    } else {
      throw RefusedChange(
          problem, fmt::format("Undo that, start an event with another name, or take it as a "
                               "resubmission: tiaojia-arena replace -db {} -event {} -player {}",
                               shell_quoted(database), shell_quoted(event.name),
                               shell_quoted(stored.label)));
    }
  }
  return known;
}

void set_size(EventRecord& event, std::optional<std::int64_t> asked_rounds) {
  const Stage after{static_cast<int>(event.players.size()),
                    format_of(event).rounds(event, asked_rounds)};
  const Stage before = event.stages.empty() ? Stage() : event.stages.back();
  if (after.rounds < before.rounds) {
    throw RefusedChange(fmt::format(
        "-rounds was {} and cannot shrink to {}",
        before.rounds == max_rounds ? "unlimited" : std::to_string(before.rounds), after.rounds));
  }
  const bool is_split = std::ranges::any_of(event.shards, [](Shard s) { return s.count > 1; });
  if (is_split && after.players != before.players)
    throw RefusedChange("a shard can get more rounds, but no more players");
  if (after != before) event.stages.push_back(after);
}

}  // namespace

int index_of(const EventSpec& event, RowId player) {
  const auto found = std::ranges::find(event.players, player, &Participant::id);
  if (found == event.players.end())
    throw RefusedChange("it was changed by another command", "Try again");
  return static_cast<int>(found - event.players.begin());
}

int leaders_of(const PlaySettings& play) {
  return std::max(format_of(play).leaders(play.format), play.sprt ? 1 : 0);
}

void reconcile(EventRecord& stored, EventRequest& wanted, const std::string& database) {
  if (stored.id == 0) {
    static_cast<EventSpec&>(stored) = wanted.spec;
    stored.seed = wanted.seed.value();
    stored.rejections.clear();
  } else {
    require_same_play(stored, wanted);
    // Files may have moved.
    stored.variants = wanted.spec.variants;
    stored.openings.book = wanted.spec.openings.book;
    stored.session = wanted.spec.session;
  }
  for (const Rejection& rejection : wanted.spec.rejections)
    add_rejection(stored.rejections, rejection);
  for (Candidate& candidate : wanted.candidates) {
    if (candidate.replaces != 0) withdraw_replaced(stored, candidate);
  }
  const std::vector<bool> known = recognise_players(stored, wanted, database);
  for (std::size_t i = 0; i < known.size(); ++i) {
    const Candidate& candidate = wanted.candidates[i];
    if (known[i] || !candidate.failure.empty() || stored.has_withdrawn(candidate.id)) continue;
    if (is_withdrawn_version(stored, candidate)) {
      wanted.notes.push_back(
          fmt::format("left out {}: it has been withdrawn", printable(candidate.engine.name)));
      continue;
    }
    const int seed = candidate.replaces != 0
                         ? stored.players[index_of(stored, candidate.replaces)].seed
                         : static_cast<int>(stored.players.size());
    stored.players.push_back(
        {.id = candidate.id, .seed = seed, .predecessor = candidate.predecessor});
    stored.players.back().take_files_of(candidate);
  }
  set_size(stored, wanted.rounds);
  if (const auto& shard = stored.session.shard;
      shard && std::ranges::count(stored.shards, *shard) == 0)
    stored.shards.push_back(*shard);
}

std::string schedule_digest(const EventSpec& spec) {
  using Digested = nlohmann::ordered_json;
  Digested flags = Digested::object();
  for (const auto& [flag, words] : flag_words(spec)) flags[flag] = words;
  Digested all = {spec.seed, flags};
  for (const Participant& player : spec.players)
    all.push_back(Digested::array({player.engine.name, PlayerIdentity(player).fingerprint()}));
  for (const EventVariant& variant : spec.variants)
    all.push_back({variant.name, variant.fingerprint, variant.book.digest});
  const Format& format = spec.format;
  if (format.balance_sides && format.swap_sides && format.games % 2 == 1 && spec.players.size() > 2)
    all.push_back("balanced sides");
  return digest(all.dump());
}

}  // namespace tiaojia::arena
