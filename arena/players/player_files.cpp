#include "arena/players/player_files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "arena/base/digest.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/output_file.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/match/engine.hpp"

namespace tiaojia::arena {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_files_in_folder = 10'000;

struct Stamp {
  fs::path file;
  fs::file_time_type time;
  std::uintmax_t size;

  bool operator==(const Stamp&) const = default;
};

/// For a folder, lists all files below it except hidden files and Python's caches.
std::vector<Stamp> stamps_of(const fs::path& path) {
  std::vector<Stamp> stamps;
  const auto add = [&](const fs::path& file) {
    stamps.push_back({file, fs::last_write_time(file), fs::file_size(file)});
  };
  if (!is_directory(path)) {
    add(path);
    return stamps;
  }
  fs::recursive_directory_iterator entry(path, fs::directory_options::follow_directory_symlink);
  for (std::size_t seen = 0; entry != end(entry); ++entry) {
    if (++seen > max_files_in_folder) {
      throw LaunchError(fmt::format("{} holds more than the limit of {} files", path.string(),
                                    max_files_in_folder));
    }
    const std::string name = entry->path().filename();
    if (name.starts_with('.') || name == "__pycache__") {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file()) {
      add(entry->path());
    }
  }
  std::ranges::sort(stamps, {}, &Stamp::file);
  return stamps;
}

std::string digest_of(const fs::path& path, const std::vector<Stamp>& files) {
  if (files.size() == 1 && files[0].file == path) return file_digest(path);
  std::string list;
  for (const Stamp& stamp : files)
    list += file_digest(stamp.file) + stamp.file.lexically_relative(path).string() + '\0';
  return digest(list);
}

std::string contents_of_files_key(const EngineSettings& engine) {
  std::string contents;
  for (const fs::path& path : engine.files) contents += contents_of(engine.working_folder() / path);
  return contents;
}

bool lies_in(const std::filesystem::path& file, const std::filesystem::path& folder) {
  std::error_code ignored;
  auto place = weakly_canonical(absolute(file), ignored);
  while (!equivalent(folder, place, ignored)) {
    if (!place.has_relative_path()) return false;
    place = place.parent_path();
  }
  return true;
}

/// The folder of the engine's script or program. Files that it reads are recorded relative to this.
fs::path home_of(const EngineSettings& engine) {
  const auto script = std::ranges::find_if(engine.arguments, is_script);
  const bool is_interpreted = !interpreter_kind(engine.command).empty();
  std::error_code ignored;
  if (!engine.copy.empty() || (is_interpreted && script == engine.arguments.end()))
    return weakly_canonical(absolute(engine.working_folder() / "."), ignored);
  return weakly_canonical(is_interpreted ? engine.working_folder() / *script : program_of(engine),
                          ignored)
      .parent_path();
}

fs::path file_read(const fs::path& home, const std::string& key) {
  return (home / key.substr(read_prefix.size())).lexically_normal();
}

bool is_below(const fs::path& file, const fs::path& folder) {
  return file.string().starts_with((folder / "").string());
}

/// The operating system's folders, and the installation folder of each interpreter that ran.
std::vector<fs::path> system_folders(const std::set<fs::path>& read, const fs::path& home) {
  std::vector<fs::path> folders = {"/usr",       "/etc",     "/proc",      "/sys", "/dev",
                                   "/run",       "/bin",     "/sbin",      "/lib", "/lib64",
                                   "/var/cache", "/var/lib", "/nix/store", "/snap"};
  for (const fs::path& file : read) {
    if (interpreter_kind(file).empty() || access(file.c_str(), X_OK) != 0) continue;
    const fs::path prefix = file.parent_path().parent_path();
    // An interpreter in ~/bin must not turn the whole home folder into a system folder.
    folders.push_back(is_below(home / "", prefix) ? prefix / "lib" : prefix);
  }
  return folders;
}

bool is_systems(const fs::path& file, const std::vector<fs::path>& folders, const fs::path& home) {
  const auto holds_packages = [](const fs::path& part) {
    return part == "site-packages" || part == "dist-packages" || part == "pyvenv.cfg";
  };
  if (!interpreter_kind(file).empty() || std::ranges::any_of(file, holds_packages)) return true;
  // A bot may itself be kept below such a folder, as in /usr/src/app.
  const bool is_at_home = is_below(file, home) && home.filename() != "bin";
  return std::ranges::any_of(folders, [&](const fs::path& folder) {
    return is_below(file, folder) && !(is_at_home && is_below(home, folder));
  });
}

/// Python reads a module's cache in place of its source. Java loads a class only when a game first
/// needs it, so all the classes of a folder count.
std::set<fs::path> with_sources(const std::set<fs::path>& read) {
  std::set<fs::path> files;
  for (const fs::path& file : read) {
    const fs::path folder = file.parent_path();
    std::error_code ignored;
    if (folder.filename() == "__pycache__") {
      const fs::path source = folder.parent_path() / file.stem().stem().concat(".py");
      if (exists(source, ignored)) files.insert(source);
    } else if (files.insert(file).second && file.extension() == ".class") {
      for (const fs::path& other : fs::directory_iterator(folder, ignored)) {
        if (other.extension() == ".class") files.insert(other);
      }
    }
  }
  return files;
}

/// Whether the file is read only at startup, so that changing it does not affect a running process.
bool is_loaded_once(const std::string& key, const fs::path& file) {
  if (key.starts_with(read_prefix))
    return is_script(file) || file.extension() == ".class" || file.extension() == ".so" ||
           access(file.c_str(), X_OK) == 0;
  return key == "program" || (key.starts_with("arg.") && is_script(file));
}

}  // namespace

std::string contents_of(const fs::path& path) {
  static std::mutex mutex;
  static std::map<fs::path, std::pair<std::vector<Stamp>, std::string>> known;
  try {
    std::vector<Stamp> stamps = stamps_of(path);
    std::unique_lock lock(mutex);
    if (known.contains(path) && known[path].first == stamps) return known[path].second;
    lock.unlock();
    const std::string contents = digest_of(path, stamps);
    lock.lock();
    return (known[path] = {std::move(stamps), contents}).second;
  } catch (const fs::filesystem_error& error) {
    throw LaunchError(fmt::format("cannot read {}: {}", path.string(), error.code().message()));
  } catch (const Interrupted&) {
    throw;
  } catch (const std::runtime_error& error) {
    throw LaunchError(error.what());
  }
}

std::string_view flag_part(std::string_view argument) {
  return argument.starts_with('-') ? argument.substr(0, argument.find('=') + 1) : "";
}

std::string option_key(std::string_view name) { return valid_utf8("option." + lower_case(name)); }

std::map<std::string, fs::path> named_files(const EngineSettings& engine) {
  std::map<std::string, fs::path> files;
  for (std::size_t i = 0; const std::string& word : engine.arguments)
    files[fmt::format("arg.{}", i++)] =
        engine.working_folder() / word.substr(flag_part(word).size());
  for (const auto& [name, value] : engine.options)
    files[option_key(name)] = engine.working_folder() / value;
  return files;
}

bool is_output(const EngineSettings& engine, const fs::path& file) {
  return std::ranges::any_of(engine.outputs, [&](const fs::path& output) {
    return same_file(engine.working_folder() / output, file);
  });
}

std::map<std::string, std::string> read_digests(const EngineSettings& engine) {
  std::map<std::string, std::string> digests = {{"program", contents_of(program_of(engine))}};
  for (const auto& [key, file] : named_files(engine)) {
    std::error_code ignored;
    if (is_regular_file(file, ignored) && !is_output(engine, file))
      digests[key] = contents_of(file);
  }
  if (!engine.files.empty()) digests["files"] = contents_of_files_key(engine);
  return digests;
}

void add_files_read(Participant& player, const FileWatch& watch, const std::vector<fs::path>& ours,
                    Words& remarks) {
  player.is_watched = watch.has_worked();
  if (!player.is_watched) {
    remarks.emplace_back(
        "could not be watched, so only the files named in its settings identify it; add others "
        "with files=");
    return;
  }
  const EngineSettings& engine = player.engine;
  std::vector<fs::path> known = ours;
  for (const auto& paths : {PlayedVariant::files_in_use(), engine.files, engine.outputs}) {
    for (const fs::path& path : paths) known.push_back(engine.working_folder() / path);
  }
  known.push_back(program_of(engine));
  for (const auto& [key, file] : named_files(engine)) {
    if (player.digests.contains(key)) known.push_back(file);
  }
  const fs::path home = home_of(engine);
  const std::set<fs::path> read = with_sources(watch.files_read());
  const std::vector<fs::path> system = system_folders(read, home);
  player.libraries.clear();
  for (const fs::path& file : read) {
    const std::string name = file.filename();
    if (is_systems(file, system, home)) {
      if (name.find(".so.") != std::string::npos || !interpreter_kind(file).empty())
        player.libraries.push_back(file);
      continue;
    }
    // Skip solved tables: their values are the same whoever made them, and each variant has its
    // own.
    if (name.starts_with('.') || file.extension() == ".tjt" || valid_utf8(file.string()) != file ||
        std::ranges::any_of(known, [&](const fs::path& path) { return lies_in(file, path); }))
      continue;
    player.digests[std::string(read_prefix) + file.lexically_relative(home).string()] =
        contents_of(file);
  }
}

std::vector<fs::path> files_below(const fs::path& path) {
  std::vector<fs::path> files;
  for (Stamp& stamp : stamps_of(path)) files.push_back(std::move(stamp.file));
  return files;
}

std::set<fs::path> files_of(const Participant& player) {
  const EngineSettings& engine = player.engine;
  std::set<fs::path> files;
  const auto add = [&](const fs::path& path) {
    for (const fs::path& file : files_below(path)) files.insert(file);
  };
  if (interpreter_kind(engine.command).empty()) add(program_of(engine));
  if (!engine.copy.empty()) add(engine.working_folder());
  for (const fs::path& path : engine.files) add(engine.working_folder() / path);
  for (const auto& [key, file] : named_files(engine)) {
    if (player.digests.contains(key)) add(file);
  }
  const fs::path home = home_of(engine);
  for (const auto& [key, contents] : player.digests) {
    if (key.starts_with(read_prefix) && engine.copy.empty()) add(file_read(home, key));
  }
  return files;
}

void require_same_files(const Participant& player, bool starting) {
  const EngineSettings& engine = player.engine;
  // A sandbox always starts from the kept copy, whose path is private, so it cannot have changed.
  if ((!starting && player.digests.size() == 1) ||
      (engine.sandboxed && !engine.copy.empty() && !starting))
    return;
  auto files = named_files(engine);
  if (starting) files["program"] = program_of(engine);
  fs::path home;
  for (const auto& [key, contents] : player.digests) {
    if (key == "program" && !interpreter_kind(engine.command).empty()) continue;
    if (key.starts_with(read_prefix)) {
      if (home.empty()) home = home_of(engine);
      files[key] = file_read(home, key);
    }
    const bool is_code = is_loaded_once(key, files[key]);
    if (is_code && !starting) continue;
    if (contents == (key == "files" ? contents_of_files_key(engine) : contents_of(files[key])))
      continue;
    const fs::path path = key == "files" ? engine.working_folder() / engine.files[0] : files[key];
    throw LaunchError(fmt::format("{}{} has changed since the event began{}",
                                  printable(path.string()),
                                  key == "files" && engine.files.size() > 1 ? " or another" : "",
                                  is_code || key == "files" ? "" : output_hint));
  }
}

void refuse_outputs_in(const EngineSettings& program, const SessionSettings& session,
                       const std::filesystem::path& database) {
  const std::string name = printable(program.name);
  std::vector<std::filesystem::path> files = program.named_paths();
  files.push_back(program.working_folder() / program.command);
  for (const auto& output : {session.pgn_file, session.log_file}) {
    std::error_code ignored;
    if (!exists(output, ignored) ||
        std::ranges::none_of(files, [&](const auto& file) { return same_file(output, file); }))
      continue;
    throw UsageError(fmt::format("{} is a file of {}; give -pgnout or -log another file",
                                 output.string(), name));
  }
  // A player's folders must not hold this run's output. Its identity would change after every game,
  // and reading the database file would drop our locks on it.
  std::vector<std::filesystem::path> folders =
      program.sandboxed ? paths_shown_to(program) : std::vector<std::filesystem::path>();
  for (const auto& path : program.files) folders.push_back(program.working_folder() / path);
  for (const auto& output : {database, session.pgn_file, session.log_file, session.log_folder}) {
    for (const auto& folder : folders) {
      if (output.empty() || !lies_in(output, folder)) continue;
      throw UsageError(
          fmt::format("{}, a folder of {}, holds {}, which this run writes to; move the output out "
                      "of that folder",
                      folder.lexically_normal().string(), name, output.string()));
    }
  }
}

}  // namespace tiaojia::arena
