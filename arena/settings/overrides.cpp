#include "arena/settings/overrides.hpp"

#include <span>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/settings/engine_words.hpp"
#include "engine/support/text.hpp"

namespace tiaojia::arena {
namespace {

/// Lists the single-valued keys as (setting, "key=value"). Keys that override each other have the
/// same setting.
NamedValues single_values(const Directive& given, std::string_view bare_key = "") {
  NamedValues keys = given.keys;
  for (const std::string& word : given.words) {
    if (const std::size_t equals = word.find('='); equals != std::string::npos) {
      keys.emplace_back(word.substr(0, equals), word.substr(equals + 1));
    } else if (!bare_key.empty()) {
      keys.emplace_back(bare_key, word);
    }
  }
  NamedValues values;
  for (auto [written, value] : keys) {
    // A sweep replaces the key that it sweeps.
    if (const std::size_t colon = value.find(':'); lower_case(written) == "sweep") {
      written = value.substr(0, colon);
      value.erase(0, colon + 1);
    }
    if (const std::string setting = setting_of_key(written); !setting.empty())
      values.emplace_back(setting, fmt::format("{}={}", lower_case(written), value));
  }
  return values;
}

/// tc=inf may be combined with st=, so the two do not conflict.
bool overrules(const std::string& later, const std::string& earlier) {
  const auto makes_room = [](const std::string& clock, const std::string& limit) {
    return clock.starts_with("tc=inf") && !limit.starts_with("tc=");
  };
  return later != earlier && !makes_room(earlier, later) && !makes_room(later, earlier);
}

std::string few_names(const Words& names) {
  constexpr std::size_t most = 10;
  if (names.size() <= most) return printable(fmt::format("{}", fmt::join(names, ", ")));
  return printable(fmt::format(
      "{} and {} more", fmt::join(names.begin(), names.begin() + most, ", "), names.size() - most));
}

}  // namespace

void RepeatedValues::add(const Flag& flag, const Directive& given, Words& notes) {
  if (flag.takes == Flag::Takes::words || flag.group == Flag::Group::foreign) return;
  const NamedValues values =
      flag.takes_keys() ? single_values(given, flag.bare_key)
                        : NamedValues{{"", fmt::format("{}", fmt::join(given.words, " "))}};
  // Each -engine, -referee or -worker is a separate program, so its keys cannot repeat another's.
  std::map<std::string, std::string> of_one_engine;
  auto& seen = flag.name == "engine" || flag.name == "referee" || flag.name == "worker"
                   ? of_one_engine
                   : seen_;
  for (const auto& [key, value] : values) {
    std::string& earlier = seen.try_emplace(flag.name + ' ' + key, value).first->second;
    if (overrules(value, earlier)) {
      notes.push_back(fmt::format("{}: '{}' replaces '{}'", given.place(), printable(value, 80),
                                  printable(earlier, 80)));
    }
    earlier = value;
  }
}

void note_own_keys(const std::vector<Directive>& each, const std::vector<Directive>& own,
                   const std::vector<EngineSettings>& players, Words& notes) {
  const auto last_values = [](std::span<const Directive> directives) {
    std::map<std::string, std::string> last;
    for (const Directive& directive : directives) {
      for (const auto& [key, value] : single_values(directive)) last[key] = value;
    }
    return last;
  };
  const auto shared = last_values(each);
  std::map<std::string, Words> refusing;
  for (std::size_t i = 0; i < players.size(); ++i) {
    for (const auto& [key, value] : last_values({&own[i], 1})) {
      if (shared.contains(key) && shared.at(key) != value) refusing[key].push_back(players[i].name);
    }
  }
  for (const auto& [key, names] : refusing) {
    const std::string value = printable(shared.at(key), 80);
    if (key == "cmd" && names.size() == players.size()) {
      throw UsageError(fmt::format(
          "-each {} would run for no player, since every player has its own cmd= (players from "
          "-engines always do). To wrap a bot, give -engine name=BOT arg=PATH without cmd=",
          value));
    }
    notes.push_back(
        fmt::format("-each {} does not apply to {}, since a player's own key overrides it", value,
                    few_names(names)));
  }
}

}  // namespace tiaojia::arena
