#include "arena/tournament/entrant.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "arena/base/digest.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/match/engine.hpp"

namespace tiaojia::arena {
namespace {

/// "--weights=" of "--weights=net.bin", and nothing of other arguments.
std::string_view flag_part(std::string_view argument) {
  return argument.starts_with('-') ? argument.substr(0, argument.find('=') + 1) : "";
}

std::filesystem::path file_named_by(const EngineSettings& engine, std::size_t index) {
  const std::string& argument = engine.arguments[index];
  return engine.working_folder() / argument.substr(flag_part(argument).size());
}

std::string digest_for_launch(const std::filesystem::path& file) {
  try {
    return file_digest(file);
  } catch (const std::runtime_error& error) {
    throw LaunchError(error.what());
  }
}

std::string limits_text(const EngineSettings& engine) {
  const MoveLimits& limits = engine.limits;
  std::string text = engine.search_limits_text();
  text += limits.timed() ? fmt::format(" timemargin={}", limits.margin().count() / 1000)
                         : " timeout=" + seconds_text(limits.timeout);
  if (engine.memory_megabytes > 0) text += fmt::format(" memory={}", engine.memory_megabytes);
  return text;
}

/// By keys as users write them. Stored fingerprints are made from these.
std::map<std::string, std::string> traits_of(const EngineSettings& engine) {
  std::map<std::string, std::string> traits;
  if (!engine.version.empty()) traits["version"] = engine.version;
  for (const auto& [name, value] : engine.options) traits["option." + lower_case(name)] = value;
  const std::string limits = limits_text(engine);
  for (const std::string_view limit : split_at(limits)) {
    traits[std::string(limit.substr(0, limit.find('=')))] = limit.substr(limit.find('=') + 1);
  }
  return traits;
}

std::string change_in_traits(const EngineSettings& stored, const EngineSettings& now) {
  const auto with_manners = [](const EngineSettings& engine) {
    auto traits = traits_of(engine);
    traits["proto"] = engine.speaks_uci ? "uci" : "ugi";
    traits["sendmoves"] = fmt::to_string(engine.send_moves);
    traits["restart"] = engine.restart_each_game ? "on" : "off";
    return traits;
  };
  auto before = with_manners(stored);
  auto after = with_manners(now);
  for (const auto& [key, value] : after) before.try_emplace(key, "not set");
  std::vector<std::string> changes;
  for (const auto& [key, old_value] : before) {
    const std::string& value = after.try_emplace(key, "not set").first->second;
    if (value == old_value) continue;
    changes.push_back(fmt::format("its {} was {} and is now {}", key, old_value, value));
  }
  return printable(fmt::format("{}", fmt::join(changes, "; ")));
}

}  // namespace

Entrant identify(EngineSettings engine) {
  Entrant entrant{std::move(engine)};
  entrant.program_digest = digest_for_launch(program_of(entrant.engine));
  for (std::size_t i = 0; i < entrant.engine.arguments.size(); ++i) {
    const auto file = file_named_by(entrant.engine, i);
    std::error_code ignored;
    entrant.argument_digests.push_back(is_regular_file(file, ignored) ? digest_for_launch(file)
                                                                      : "");
  }
  return entrant;
}

PlayerRecord player_record(const Entrant& entrant, int copy) {
  const EngineSettings& engine = entrant.engine;
  std::string identity;
  const auto add = [&](std::string_view key, std::string_view value) {
    identity += fmt::format("{}:{}={}:{}\n", key.size(), key, value.size(), value);
  };
  add("program", entrant.program_digest);
  for (std::size_t i = 0; i < engine.arguments.size(); ++i) {
    const std::string& contents = entrant.argument_digests[i];
    add("arg", contents.empty() ? engine.arguments[i] : flag_part(engine.arguments[i]));
    if (!contents.empty()) add("file", contents);
  }
  for (const auto& [key, value] : traits_of(engine)) add(key, value);
  if (copy > 1) add("copy", std::to_string(copy));

  nlohmann::json options = nlohmann::json::object();
  for (const auto& [name, value] : engine.options) options[valid_utf8(name)] = valid_utf8(value);
  return {.name = engine.name,
          .fingerprint = digest(identity),
          .version = engine.version,
          .command = engine.command_line(),
          .options = options.dump(),
          .limits = limits_text(engine)};
}

std::string change_in(const Entrant& stored, const Entrant& now) {
  if (stored.program_digest != now.program_digest) {
    return fmt::format("its program {} has other contents", printable(now.engine.command));
  }
  const auto& arguments = now.engine.arguments;
  bool same_words = stored.engine.arguments.size() == arguments.size();
  for (std::size_t i = 0; same_words && i < arguments.size(); ++i) {
    const std::string& old_word = stored.engine.arguments[i];
    const std::string& old_contents = stored.argument_digests[i];
    same_words = old_contents.empty() ? old_word == arguments[i]
                                      : flag_part(old_word) == flag_part(arguments[i]);
    if (same_words && !old_contents.empty() && old_contents != now.argument_digests[i]) {
      return fmt::format("its file {} has other contents", printable(arguments[i]));
    }
  }
  if (same_words) return change_in_traits(stored.engine, now.engine);
  return printable(fmt::format("its command was {} and is now {}", stored.engine.command_line(),
                               now.engine.command_line()));
}

void ProgramWatch::check() {
  const EngineSettings& engine = entrant_.engine;
  seen_.resize(1 + engine.arguments.size());
  check_file(0, program_of(engine), entrant_.program_digest);
  for (std::size_t i = 0; i < engine.arguments.size(); ++i) {
    // Another file may be one that the engine writes to.
    if (entrant_.argument_digests[i].empty() || !is_script(engine.arguments[i])) continue;
    check_file(i + 1, file_named_by(engine, i), entrant_.argument_digests[i]);
  }
}

void ProgramWatch::check_file(std::size_t slot, const std::filesystem::path& file,
                              const std::string& wanted) {
  std::error_code ignored;
  const std::pair state(last_write_time(file, ignored), file_size(file, ignored));
  if (state == seen_[slot]) return;
  if (digest_for_launch(file) != wanted) {
    throw LaunchError(printable(file.string()) + " has changed since the event began");
  }
  seen_[slot] = state;
}

}  // namespace tiaojia::arena
