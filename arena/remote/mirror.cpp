#include "arena/remote/mirror.hpp"

#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "arena/base/unicode.hpp"
#include "arena/players/player_files.hpp"

namespace tiaojia::arena {

Mirror::Mirror(const FileList& list, const FileCache& cache) : root_(cache.run_folder() / "root") {
  namespace fs = std::filesystem;
  create_directory(root_);
  for (const std::string& folder : list.folders) create_directories(place_of(folder));
  for (const auto& [path, file] : list.files) {
    const fs::path place = place_of(path);
    // Tables are large, and are only read. A player might write to any other file.
    std::error_code cannot_link;
    if (is_table(place)) create_hard_link(cache.path_of(file.digest), place, cannot_link);
    if (is_table(place) && !cannot_link) continue;
    copy_file(cache.path_of(file.digest), place);
    permissions(place, static_cast<fs::perms>(file.is_executable ? 0755 : 0644));
  }
  for (const auto& [link, target] : list.links) create_symlink(place_of(target), place_of(link));
}

std::filesystem::path Mirror::place_of(const std::string& real_path) const {
  const std::filesystem::path path = real_path;
  if (!path.is_absolute() || std::ranges::count(path, "..") > 0 ||
      real_path.find('\0') != std::string::npos)
    throw std::runtime_error(printable(real_path, 200) + " would lie outside the worker's folder");
  return moved(real_path);
}

std::string Mirror::moved(const std::string& path) const {
  return path.starts_with('/') ? root_.string() + path : path;
}

std::string Mirror::moved_if_held(const std::string& word) const {
  std::error_code ignored;
  return std::filesystem::exists(moved(word), ignored) ? moved(word) : word;
}

void Mirror::move_in(EngineSettings& engine) const {
  const auto moved_word = [&](const std::string& word) {
    const bool is_output = std::ranges::count(engine.outputs, std::filesystem::path(word)) > 0;
    return is_output && !word.starts_with("/dev/") ? moved(word) : moved_if_held(word);
  };
  for (std::string& argument : engine.arguments) {
    const std::size_t value = flag_part(argument).size();
    argument.replace(value, std::string::npos, moved_word(argument.substr(value)));
  }
  for (auto& [name, value] : engine.options) value = moved_word(value);
  for (auto* paths : {&engine.files, &engine.outputs}) {
    for (std::filesystem::path& path : *paths) path = moved(path);
  }
  engine.base = moved(engine.base);
  engine.folder = moved(engine.folder);
  engine.command = moved_if_held(engine.command);
  // An interpreter is the host's own, and may be installed elsewhere.
  if (!interpreter_kind(engine.command).empty() && access(engine.command.c_str(), X_OK) != 0)
    engine.command = std::filesystem::path(engine.command).filename();
}

void Mirror::move_in(EventSpec& spec) const {
  for (Participant* program : programs_of(spec)) move_in(program->engine);
  spec.session.table_folder = moved(spec.session.table_folder);
}

}  // namespace tiaojia::arena
