#include "arena/remote/shipment.hpp"

#include <unistd.h>

#include <algorithm>

#include "arena/base/output_file.hpp"
#include "arena/match/engine.hpp"
#include "arena/model/stored_rules.hpp"
#include "arena/players/player_files.hpp"
#include "arena/worker/trials.hpp"
#include "engine/solver/solve.hpp"

namespace tiaojia::arena {
namespace {

namespace fs = std::filesystem;

class FileLister {
 public:
  explicit FileLister(const EventSpec& spec) : spec_(spec) {}

  void add_program(const Participant& player) {
    const EngineSettings& engine = player.engine;
    add_path(engine.working_folder());
    std::set<fs::path> own;
    for (const fs::path& file : files_of(player)) own.insert(add_file(file));
    for (const fs::path& output : engine.outputs)
      add_path((engine.working_folder() / output).parent_path());
    for (const fs::path& path : engine.named_paths()) {
      std::error_code ignored;
      if (!is_directory(path, ignored)) continue;
      add_tables(path);
      const auto holds = [folder = (canonical(path) / "").string()](const fs::path& other) {
        return other.string().starts_with(folder);
      };
      if (std::ranges::any_of(own, holds) && !holds(canonical(engine.working_folder()) / ""))
        add_data_folder(path, engine);
      // An empty stand-in for a folder such as /usr/share would hide the worker's own.
      if (path.string().starts_with((engine.working_folder() / "").string())) add_path(path);
    }
    if (engine.copy.empty()) return;
    for (const auto& entry : fs::recursive_directory_iterator(engine.working_folder())) {
      if (entry.is_directory() && !entry.is_symlink()) add_path(entry);
    }
  }

  void add_tables(const fs::path& folder) {
    for (const EventVariant& variant : spec_.variants) {
      const VariantPtr rules = stored_rules(variant.definition);
      for (int pieces = 1; rules && pieces <= max_points; ++pieces) {
        std::error_code ignored;
        if (const fs::path table = table_path(folder, *rules, pieces); exists(table, ignored))
          add_file(table);
      }
    }
  }

  /// A trial tells only the real paths of what was read, and not every module that a long game
  /// imports. So the scripts beside a script go too, and the links that lead to any of the files.
  FileList with_neighbours() && {
    std::set<fs::path> scripts;
    for (const auto& [path, file] : list_.files) {
      if (const fs::path script = path; is_script(script) && script.extension() != ".jar")
        scripts.insert(script.parent_path() / ("*" + script.extension().string()));
    }
    std::error_code ignored;
    for (const fs::path& kind : scripts) {
      for (const auto& entry : fs::directory_iterator(kind.parent_path(), ignored)) {
        if (entry.path().extension() == kind.extension() && entry.is_regular_file(ignored) &&
            !entry.is_symlink(ignored) && access(entry.path().c_str(), R_OK) == 0)
          add_file(entry);
      }
    }
    for (const std::string& folder : list_.folders) {
      for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        const std::string real = entry.is_symlink(ignored) ? canonical(entry.path(), ignored) : "";
        if (list_.files.contains(real) || list_.folders.contains(real))
          list_.links[entry.path()] = real;
      }
    }
    return std::move(list_);
  }

 private:
  /// A trial reads only some files of a folder such as one of nets or of endgames. If this run
  /// writes into the folder, it is not just the player's data.
  void add_data_folder(const fs::path& folder, const EngineSettings& engine) {
    const std::vector<fs::path> files = files_below(folder);
    std::error_code no_folder;
    const auto is_ours = [&](const fs::path& file) {
      return file.string().ends_with("-wal") || same_file(file, spec_.session.pgn_file) ||
             same_file(file, spec_.session.log_file) ||
             equivalent(file.parent_path(), spec_.session.log_folder, no_folder);
    };
    if (std::ranges::any_of(files, is_ours)) return;
    for (const fs::path& file : files) {
      if (!is_table(file) && !is_output(engine, file)) add_file(file);
    }
  }

  /// Lists the folders and links on the way, and returns the real path.
  fs::path add_path(const fs::path& path) {
    fs::path real = "/";
    for (const fs::path& part : absolute(path).relative_path()) {
      if (part.empty() || part == ".") continue;
      real = part == ".." ? real.parent_path() : real / part;
      std::error_code ignored;
      if (is_symlink(real, ignored)) {
        const fs::path link = real;
        list_.links[link] = real = add_path(canonical(link));
      }
      if (is_directory(real, ignored)) list_.folders.insert(real);
    }
    return real;
  }

  fs::path add_file(const fs::path& path) {
    fs::path real = add_path(path);
    list_.files[real] = {contents_of(real), access(real.c_str(), X_OK) == 0};
    return real;
  }

  const EventSpec& spec_;
  FileList list_;
};

}  // namespace

std::vector<Participant*> programs_of(EventSpec& spec) {
  std::vector<Participant*> programs;
  for (Participant& player : spec.players) {
    if (player.can_play()) programs.push_back(&player);
  }
  for (EventVariant& variant : spec.variants) {
    if (variant.referee) programs.push_back(&*variant.referee);
  }
  return programs;
}

bool is_table(const fs::path& file) { return file.extension() == ".tjt"; }

Shipment pack_event(const EventSpec& spec, const std::vector<std::string>& books) {
  Shipment shipment{spec, first_lines(books)};
  FileLister lister(spec);
  for (Participant* program : programs_of(shipment.spec)) {
    EngineSettings& engine = program->engine;
    engine.base = engine.base.empty() ? fs::current_path() : absolute(engine.base);
    // Each host finds an interpreter on its own PATH.
    if (interpreter_kind(engine.command).empty() || engine.command.find('/') != std::string::npos)
      engine.command = program_of(engine);
    lister.add_program(*program);
  }
  if (fs::path& tables = shipment.spec.session.table_folder; spec.tables.any() && !tables.empty())
    lister.add_tables(tables = absolute(tables));
  shipment.list = std::move(lister).with_neighbours();
  return shipment;
}

}  // namespace tiaojia::arena
