#include "arena/tournament/entrant.hpp"

#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>

#include "arena/base/digest.hpp"
#include "arena/base/output_file.hpp"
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

bool is_output(const EngineSettings& engine, const std::filesystem::path& file) {
  return std::ranges::any_of(engine.outputs, [&](const std::filesystem::path& output) {
    return same_file(engine.working_folder() / output, file);
  });
}

std::string option_key(std::string_view name) { return "option." + lower_case(name); }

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
  for (const auto& [name, value] : engine.options) traits[option_key(name)] = value;
  const std::string limits = limits_text(engine);
  for (const std::string_view limit : split_at(limits)) {
    traits[std::string(limit.substr(0, limit.find('=')))] = limit.substr(limit.find('=') + 1);
  }
  return traits;
}

constexpr std::string_view output_hint = " (if it writes that file itself, give it writes=FILE)";

/// An option that named no file then is only text, like such an argument.
std::string change_in_data(const Entrant& stored, const Entrant& now) {
  if (!stored.data_digests) return "";
  const auto& before = *stored.data_digests;
  const auto& after = *now.data_digests;
  if (before.contains("files") != after.contains("files")) return "it has other files=";
  for (const auto& [name, value] : now.engine.options) {
    const std::string key = option_key(name);
    if (!before.contains(key) || is_output(now.engine, now.engine.working_folder() / value))
      continue;
    if (after.contains(key) && after.at(key) == before.at(key)) continue;
    return fmt::format("its {}= names other contents{}", printable(key), output_hint);
  }
  for (const auto& [key, contents] : before) {
    if (key == "files" ? after.at(key) != contents : !now.engine.sets_option(key.substr(7))) {
      return fmt::format("its {}= {}", printable(key),
                         key == "files" ? "names other contents" : "is gone");
    }
  }
  return "";
}

std::string change_in_traits(const Entrant& stored, const Entrant& now) {
  const auto with_manners = [&](const EngineSettings& engine) {
    auto traits = traits_of(engine);
    // A file may have moved.
    if (stored.data_digests)
      std::erase_if(traits,
                    [&](const auto& trait) { return stored.data_digests->contains(trait.first); });
    traits["proto"] = engine.speaks_uci ? "uci" : "ugi";
    traits["sendmoves"] = fmt::to_string(engine.send_moves);
    traits["restart"] = engine.restart_each_game ? "on" : "off";
    return traits;
  };
  auto before = with_manners(stored.engine);
  auto after = with_manners(now.engine);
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
  using enum WatchedFile::Role;
  Entrant entrant{std::move(engine)};
  const EngineSettings& settings = entrant.engine;
  const auto watch = [&](WatchedFile::Role role, const std::filesystem::path& path,
                         const std::string& key = "") {
    entrant.files.push_back({role, PlayerFile(path), key});
    return entrant.files.back().file.digest();
  };
  std::error_code ignored;
  entrant.program_digest = watch(program, program_of(settings));
  for (std::size_t i = 0; i < settings.arguments.size(); ++i) {
    const auto file = file_named_by(settings, i);
    entrant.argument_digests.push_back(
        is_regular_file(file, ignored) ? watch(is_script(file) ? program : argument, file) : "");
  }
  auto& digests = entrant.data_digests.emplace();
  for (const auto& [name, value] : settings.options) {
    const auto file = settings.working_folder() / value;
    if (is_regular_file(file, ignored) && !is_output(settings, file))
      digests[option_key(name)] = watch(data, file, option_key(name));
  }
  for (const auto& path : settings.files) {
    digests["files"] += watch(data, settings.working_folder() / path, "files");
  }
  return entrant;
}

void forget_other_files(Entrant& entrant, const std::vector<protocol::OptionDeclaration>& options) {
  std::vector<std::string> text_keys;
  for (const auto& option : options) {
    if (option.type == "string" || option.type == "filename")
      text_keys.push_back(option_key(option.name));
  }
  std::vector<WatchedFile> kept;
  for (WatchedFile& watched : entrant.files) {
    const bool certain = watched.role == WatchedFile::Role::program || watched.key == "files";
    const bool may_be_a_file =
        watched.key.empty() || std::ranges::count(text_keys, watched.key) > 0;
    if (certain || (may_be_a_file && exists(watched.file.path()) && !watched.file.changed())) {
      kept.push_back(std::move(watched));
    } else {
      entrant.data_digests->erase(watched.key);
    }
  }
  entrant.files = std::move(kept);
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
  auto traits = traits_of(engine);
  if (entrant.data_digests) {
    for (const auto& [key, contents] : *entrant.data_digests) traits[key] = "file " + contents;
  }
  for (const auto& [key, value] : traits) add(key, value);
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
  if (same_words) {
    const std::string change = change_in_traits(stored, now);
    return change.empty() ? change_in_data(stored, now) : change;
  }
  return printable(fmt::format("its command was {} and is now {}", stored.engine.command_line(),
                               now.engine.command_line()));
}

std::vector<std::string> take_over(Entrant& stored, const Entrant& now) {
  const auto before = stored.data_digests;
  stored.engine = now.engine;
  stored.data_digests = now.data_digests;
  stored.files = now.files;
  std::vector<std::string> newcomers;
  std::erase_if(stored.files, [&](const WatchedFile& watched) {
    if (!before || watched.key.empty() || before->contains(watched.key)) return false;
    stored.data_digests->erase(watched.key);
    newcomers.push_back(watched.file.path());
    return true;
  });
  return newcomers;
}

std::string FileWatch::check(bool starting) {
  const auto began = std::chrono::steady_clock::now();
  if (!starting && began < next_check_) return "";
  if (starting && program_of(engine_) != files_.front().file.path()) {
    throw LaunchError(printable(engine_.command) + " is now found in another place");
  }
  for (auto watched = files_.begin(); watched != files_.end(); ++watched) {
    if (watched->role == WatchedFile::Role::program && !starting) continue;
    const auto change = [path = watched->file.path()] {
      return printable(path.string()) + " has changed since the event began";
    };
    if (watched->role != WatchedFile::Role::argument) {
      if (watched->file.changed())
        throw LaunchError(change().append(watched->key.starts_with("option.") ? output_hint : ""));
    } else if (!is_regular_file(watched->file.path()) || watched->file.changed()) {
      files_.erase(watched);
      return change();
    }
  }
  // A large folder must not cost more than the games do.
  const auto cost = std::chrono::steady_clock::now() - began;
  next_check_ = cost < std::chrono::milliseconds(5) ? began : began + 20 * cost;
  return "";
}

}  // namespace tiaojia::arena
