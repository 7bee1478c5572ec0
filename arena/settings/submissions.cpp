#include "arena/settings/submissions.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <fstream>
#include <map>

#include "arena/base/text_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/event_file.hpp"
#include "arena/settings/overrides.hpp"
#include "engine/support/text.hpp"

namespace tiaojia::arena {
namespace {

bool starts_like_a_program(const std::filesystem::path& path) {
  std::array<char, 4> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  const std::string_view text(start.data(), start.size());
  return text.starts_with("#!") || text == "\177ELF";
}

Words words_of_program(const std::filesystem::path& file) {
  // A program that has lost its execute bit is kept, so that it is reported as broken.
  const bool executable = access(file.c_str(), X_OK) == 0;
  const bool python = file.extension() == ".py";
  if (!is_regular_file(file)) throw std::runtime_error("it is neither a file nor a folder");
  if (file.string().ends_with('~')) throw std::runtime_error("it is an editor's backup");
  if (!python && !executable && !starts_like_a_program(file))
    throw std::runtime_error("it is not a program");
  // Homework seldom arrives with a #! line, LF line ends and an execute bit.
  std::string first_line;
  if (python) std::getline(std::ifstream(file), first_line);
  const bool runs_itself =
      first_line.starts_with("#!") && !first_line.ends_with('\r') && executable;
  const std::string path = absolute(file);
  return python && !runs_itself ? Words{"cmd=python3", "arg=" + path} : Words{"cmd=" + path};
}

/// What an entrant's words name is shown to it in a sandbox, so they must stay in its folder.
void refuse_paths_outside(const std::filesystem::path& folder, const EngineSettings& engine) {
  std::vector<std::filesystem::path> paths = engine.named_paths();
  paths.push_back(folder / engine.command);
  for (const std::filesystem::path& path : paths) {
    std::error_code too_long;
    const auto real = weakly_canonical(path, too_long);
    if (too_long || real.string().starts_with("/usr/") ||
        std::ranges::mismatch(folder, real).in1 == folder.end())
      continue;
    throw std::runtime_error("its engine.toml names " + path.lexically_normal().string() +
                             ", which is outside its folder");
  }
}

Words words_of_entrant(const std::filesystem::path& named) {
  const std::filesystem::path folder = canonical(named);
  const std::filesystem::path file = named / "engine.toml";
  if (!is_regular_file(file))
    throw std::runtime_error("it has no engine.toml that gives its command");
  const Directive given = parse_engine_file(read_user_text(file, 1, ""), file);
  Words words = {"dir=" + folder.string(), "files=."};
  for (const auto& [written, value] : given.keys) {
    const std::string key = lower_case(written);
    const auto allowed = {"cmd", "arg", "args", "proto", "sendmoves", "version"};
    if (std::ranges::count(allowed, key) == 0 && !key.starts_with("option.")) {
      throw std::runtime_error("its engine.toml sets " + key +
                               ", which is for the organiser to set");
    }
    words.push_back(fmt::format("{}={}", written, value));
  }
  Words notes;
  const EngineSettings engine =
      read_engine({{.flag = "engine", .words = words, .origin = "its engine.toml"}}, notes);
  if (std::ranges::any_of(engine.options,
                          [](const auto& option) { return is_variant_option(option.first); })) {
    throw std::runtime_error("its engine.toml sets the variant");
  }
  refuse_paths_outside(folder, engine);
  // Any other command would be looked for beside the arena's own work too.
  const bool on_path =
      engine.command.find('/') == std::string::npos && !exists(folder / engine.command);
  if (!on_path) words.push_back("cmd=" + (folder / engine.command).lexically_normal().string());
  return words;
}

Words words_of_submission(const std::filesystem::path& path) {
  return is_directory(path) ? words_of_entrant(path) : words_of_program(path);
}

EngineSettings read_again(const EngineSettings& old, Words& notes) {
  Words words;
  try {
    words = words_of_submission(old.submission);
  } catch (const std::runtime_error& reason) {
    throw std::runtime_error(
        printable(fmt::format("cannot take {}: {}", old.submission.string(), reason.what())));
  }
  std::vector<Directive> each;
  for (Words shared : old.words_before) {
    std::erase_if(shared,
                  [](const std::string& word) { return lower_case(word).starts_with("cmd="); });
    each.push_back({"each", shared});
  }
  std::vector<Directive> all = each;
  const Directive own{.flag = "engine", .words = words, .submission = old.submission};
  all.push_back(own);
  for (const Words& later : old.words_after) all.push_back({"engine", later});
  EngineSettings now = read_engine(all, notes);
  now.name = old.name;
  now.base = old.base;
  note_own_keys(each, {own}, {now}, notes);
  return now;
}

}  // namespace

std::vector<Directive> engines_in_folder(const std::filesystem::path& folder, Words& notes) {
  namespace fs = std::filesystem;
  std::error_code error;
  std::vector<fs::path> entries(fs::directory_iterator(folder, error), {});
  if (error)
    throw std::runtime_error(
        fmt::format("cannot read the folder {}: {}", folder.string(), error.message()));
  std::ranges::sort(entries);

  std::vector<std::pair<fs::path, Words>> found;
  std::map<fs::path, int> uses_of_stem;
  Words passed_over;
  for (const fs::path& entry : entries) {
    const std::string name = entry.filename();
    const auto pass_over = [&](std::string_view reason) {
      passed_over.push_back(
          printable(fmt::format("{} is passed over: {}", entry.string(), reason)));
    };
    try {
      Words words = words_of_submission(entry);
      if (name.starts_with('.')) {
        pass_over("it is hidden");
        continue;
      }
      found.emplace_back(entry, std::move(words));
      ++uses_of_stem[entry.stem()];
    } catch (const std::runtime_error& reason) {
      // Tools leave these about.
      if (!name.starts_with('.') && name != "__pycache__") pass_over(reason.what());
    }
  }
  if (found.empty()) {
    passed_over.insert(passed_over.begin(), "there is no program in " + folder.string());
    throw std::runtime_error(fmt::format("{}", fmt::join(passed_over, "\n  ")));
  }
  notes.insert(notes.end(), passed_over.begin(), passed_over.end());

  std::vector<Directive> engines;
  for (auto& [entry, words] : found) {
    const bool by_stem = !is_directory(entry) &&
                         (entry.extension() == ".py" || entry.extension() == ".sh") &&
                         uses_of_stem[entry.stem()] == 1;
    words.push_back("name=" + (by_stem ? entry.stem() : entry.filename()).string());
    engines.push_back({.flag = "engine", .words = std::move(words), .submission = absolute(entry)});
  }
  return engines;
}

EngineSettings resubmitted(EngineSettings player, const std::vector<Directive>& keys,
                           Words& notes) {
  EngineSettings given;
  for (const Directive& directive : keys) apply_engine_keys(given, directive, notes);
  if (!given.command.empty() || !given.arguments.empty()) {
    player.arguments.clear();
    player.files.clear();
    player.folder.clear();
    player.submission.clear();
    player.base = std::filesystem::current_path();
  }
  if (!player.submission.empty()) player = read_again(player, notes);
  for (const Directive& directive : keys) apply_engine_keys(player, directive, notes);
  return player;
}

}  // namespace tiaojia::arena
