#include "arena/players/identity.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "arena/base/digest.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/players/player_files.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::string_view file_mark = "file ";

std::string limits_text(const EngineSettings& engine) {
  const MoveLimits& limits = engine.limits;
  std::string text = engine.search_limits_text();
  text += limits.timed() ? fmt::format(" timemargin={}", limits.margin().count() / 1000)
                         : " timeout=" + seconds_text(limits.timeout);
  if (engine.memory_megabytes > 0) text += fmt::format(" memory={}", engine.memory_megabytes);
  return text;
}

void list_changes(std::map<std::string, std::string> before,
                  std::map<std::string, std::string> after, Words& changes) {
  for (const auto& [key, value] : after) before.try_emplace(key, "not set");
  for (const auto& [key, old_value] : before) {
    const std::string& value = after.try_emplace(key, "not set").first->second;
    if (value == old_value) continue;
    changes.push_back(
        value.starts_with(file_mark) || old_value.starts_with(file_mark)
            ? fmt::format("its {}= names other contents{}", key, key == "files" ? "" : output_hint)
            : fmt::format("its {} was {} and is now {}", key, old_value, value));
  }
}

/// Drops the file digests that cannot be compared between the two participants.
void keep_comparable(Participant& stored, Participant& now, bool same_variants) {
  const bool has_same_copy = !now.engine.copy.empty() && now.engine.copy == stored.engine.copy;
  const bool is_known = stored.is_watched && now.is_watched && !has_same_copy;
  const auto drop_reads = [&](Participant& one, const Participant& other) {
    std::erase_if(one.digests, [&](const auto& file) {
      const auto names_it = [&](const std::filesystem::path& output) {
        return std::filesystem::path(file.first.substr(read_prefix.size())).filename() ==
               output.filename();
      };
      return file.first.starts_with(read_prefix) &&
             (!is_known || (!same_variants && !other.digests.contains(file.first)) ||
              std::ranges::any_of(now.engine.outputs, names_it));
    });
  };
  drop_reads(stored, now);
  drop_reads(now, stored);
  for (const auto& [key, path] : named_files(now.engine)) {
    if (is_output(now.engine, path)) stored.digests.erase(key);
  }
}

}  // namespace

PlayerIdentity::PlayerIdentity(const Participant& player)
    : command_(player.engine.command), command_line_(player.engine.command_line()) {
  const EngineSettings& engine = player.engine;
  auto digests = player.digests;
  const auto take_digest = [&](const std::string& key) {
    const auto entry = digests.extract(key);
    return entry ? entry.mapped() : "";
  };
  program_ = take_digest("program");
  if (std::string kind = interpreter_kind(command_); !kind.empty()) program_ = std::move(kind);
  for (const std::string& word : engine.arguments) {
    const std::string contents = take_digest(fmt::format("arg.{}", arguments_.size()));
    arguments_.push_back({contents.empty() ? word : std::string(flag_part(word)), contents, word});
  }
  if (!engine.version.empty()) traits_["version"] = engine.version;
  for (const auto& [name, value] : engine.options) traits_[option_key(name)] = value;
  const std::string limits = limits_text(engine);
  for (const std::string_view limit : split_at(limits))
    traits_[std::string(limit.substr(0, limit.find('=')))] = limit.substr(limit.find('=') + 1);
  for (const auto& [key, contents] : digests) {
    if (key.starts_with(read_prefix)) {
      read_[key.substr(read_prefix.size())] = contents;
    } else {
      traits_[key] = std::string(file_mark) + contents;
    }
  }
  manners_ = {{"proto", engine.speaks_uci ? "uci" : "ugi"},
              {"sendmoves", fmt::to_string(engine.send_moves)},
              {"restart", engine.restart_each_game ? "on" : "off"}};
}

std::string PlayerIdentity::fingerprint(int copy) const {
  std::string text;
  const auto add = [&](std::string_view key, std::string_view value) {
    text += fmt::format("{}:{}={}:{}\n", key.size(), key, value.size(), value);
  };
  add("program", program_);
  for (const Argument& argument : arguments_) {
    add("arg", argument.word);
    if (!argument.contents.empty()) add("file", argument.contents);
  }
  for (const auto& [key, value] : traits_) add(key, value);
  for (const std::string& contents : contents_read()) add("read", contents);
  if (copy > 1) add("copy", std::to_string(copy));
  return digest(text);
}

std::string PlayerIdentity::change_in_command(const PlayerIdentity& now) const {
  if (program_ != now.program_)
    return fmt::format("its program {} has other contents", now.command_);
  bool same_words = arguments_.size() == now.arguments_.size();
  for (std::size_t i = 0; same_words && i < arguments_.size(); ++i) {
    const Argument& before = arguments_[i];
    const Argument& after = now.arguments_[i];
    same_words = before.word == after.word || before.path == after.path;
    if (same_words && before.contents != after.contents)
      return fmt::format("its file {} has other contents{}", after.path,
                         is_script(after.path) ? "" : output_hint);
  }
  return same_words
             ? ""
             : fmt::format("its command was {} and is now {}", command_line_, now.command_line_);
}

std::set<std::string> PlayerIdentity::contents_read() const {
  std::set<std::string> all;
  for (const auto& [path, contents] : read_) all.insert(contents);
  return all;
}

std::string PlayerIdentity::change_in_reading(const PlayerIdentity& now) const {
  const std::set<std::string> before = contents_read();
  const std::set<std::string> after = now.contents_read();
  for (const auto& [path, contents] : now.read_) {
    if (before.contains(contents)) continue;
    return read_.contains(path) ? fmt::format("its file {} has other contents{}", path,
                                              is_script(path) ? "" : output_hint)
                                : fmt::format("it now reads {}{}", path, output_hint);
  }
  for (const auto& [path, contents] : read_) {
    if (!after.contains(contents)) return "it no longer reads " + path;
  }
  return "";
}

std::string PlayerIdentity::change_to(const PlayerIdentity& now) const {
  if (const std::string change = change_in_command(now); !change.empty()) return printable(change);
  Words changes;
  list_changes(traits_, now.traits_, changes);
  list_changes(manners_, now.manners_, changes);
  return printable(changes.empty() ? change_in_reading(now)
                                   : fmt::format("{}", fmt::join(changes, "; ")));
}

std::string change_in(Participant stored, Participant now, bool same_variants) {
  // Skip files whose digests were never stored, and files that writes= now declares as output.
  if (!stored.has_data_digests)
    std::erase_if(now.digests, [](const auto& file) { return file.first.starts_with("option."); });
  keep_comparable(stored, now, same_variants);
  return PlayerIdentity(stored).change_to(PlayerIdentity(now));
}

bool is_same_player(Participant earlier, Participant now, bool same_variants) {
  keep_comparable(earlier, now, same_variants);
  return PlayerIdentity(earlier).fingerprint() == PlayerIdentity(now).fingerprint();
}

PlayerRecord player_record(const Participant& player, int copy) {
  const EngineSettings& engine = player.engine;
  nlohmann::json options = nlohmann::json::object();
  for (const auto& [name, value] : engine.options) options[valid_utf8(name)] = valid_utf8(value);
  return {.id = player.id,
          .name = engine.name,
          .fingerprint = PlayerIdentity(player).fingerprint(copy),
          .version = engine.version,
          .command = engine.command_line(),
          .options = options.dump(),
          .limits = limits_text(engine)};
}

}  // namespace tiaojia::arena
