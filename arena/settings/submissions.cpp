#include "arena/settings/submissions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "arena/base/text_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/event_file.hpp"
#include "arena/settings/overrides.hpp"
#include "engine/support/text.hpp"

namespace tiaojia::arena {
namespace {

/// The sandbox exposes every path that an entrant's settings name. So those paths must stay inside
/// the entrant's folder.
void refuse_paths_outside(const std::filesystem::path& folder, const EngineSettings& engine) {
  std::vector<std::filesystem::path> paths = engine.named_paths();
  paths.push_back(folder / engine.command);
  for (const std::filesystem::path& path : paths) {
    std::error_code too_long;
    const auto real = weakly_canonical(path, too_long);
    if (too_long || real.string().starts_with("/usr/") ||
        std::ranges::mismatch(folder, real).in1 == folder.end())
      continue;
    throw std::runtime_error("its engine.toml names " +
                             printable(path.lexically_proximate(folder).string()) +
                             ", which is outside its folder");
  }
}

EngineSettings read_again(const EngineSettings& old, const Directive& own, Words& notes) {
  std::vector<Directive> each;
  for (Words shared : old.words_before) {
    std::erase_if(shared,
                  [](const std::string& word) { return lower_case(word).starts_with("cmd="); });
    each.push_back({"each", shared});
  }
  std::vector<Directive> all = each;
  all.push_back(own);
  for (const Words& later : old.words_after) all.push_back({"engine", later});
  EngineSettings now = read_engine(all, notes);
  now.name = old.name;
  now.base = old.base;
  note_own_keys(each, {own}, {now}, notes);
  return now;
}

}  // namespace

EntrantFile read_entrant_file(const std::filesystem::path& folder) {
  const Directive given =
      parse_engine_file(read_user_text(folder / "engine.toml", 1, ""), "engine.toml");
  EntrantFile file{{"dir=" + folder.string()}};
  for (const auto& [written, value] : given.keys) {
    const std::string key = lower_case(written);
    const auto allowed = {"cmd", "arg", "args", "proto", "sendmoves", "version"};
    if (key == "build") {
      file.build = value;
    } else if (std::ranges::count(allowed, key) > 0 || key.starts_with("option.")) {
      file.words.push_back(fmt::format("{}={}", written, value));
    } else {
      throw std::runtime_error("its engine.toml sets " + printable(key) +
                               ", which is for the organiser to set");
    }
  }
  Words notes;
  const EngineSettings engine =
      read_engine({{.flag = "engine", .words = file.words, .origin = "its engine.toml"}}, notes);
  if (std::ranges::any_of(engine.options,
                          [](const auto& option) { return is_variant_option(option.first); })) {
    throw std::runtime_error("its engine.toml sets the variant");
  }
  refuse_paths_outside(folder, engine);
  return file;
}

EngineSettings resubmitted(EngineSettings player, const std::vector<Directive>& keys, Words& notes,
                           const std::function<Directive(const std::filesystem::path&)>& take) {
  EngineSettings given;
  for (const Directive& directive : keys) apply_engine_keys(given, directive, notes);
  if (!given.command.empty() || !given.arguments.empty()) {
    player.arguments.clear();
    player.files.clear();
    player.folder.clear();
    player.submission.clear();
    player.copy.clear();
    player.base = std::filesystem::current_path();
  }
  if (!player.submission.empty()) player = read_again(player, take(player.submission), notes);
  for (const Directive& directive : keys) apply_engine_keys(player, directive, notes);
  return player;
}

}  // namespace tiaojia::arena
