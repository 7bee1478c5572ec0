#include "arena/cli/entrants.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <map>

#include "arena/base/errors.hpp"
#include "arena/base/output_file.hpp"
#include "arena/base/signals.hpp"
#include "arena/base/unicode.hpp"
#include "arena/players/kept_copy.hpp"
#include "arena/players/recipe.hpp"
#include "arena/process/family.hpp"
#include "arena/process/sandbox.hpp"
#include "arena/settings/engine_words.hpp"
#include "arena/settings/submissions.hpp"

namespace tiaojia::arena {

Entrants::Entrants(RunSettings& settings, const std::filesystem::path& database)
    : settings_(settings) {
  if (!exists(database) || is_empty(database)) return;
  store_ = std::make_unique<Store>(database, Store::Mode::create);
  stored_ = store_->event_named(settings.event).value_or(EventRecord());
}

bool Entrants::has_entrant(const std::function<bool(const EngineSettings&)>& fits) const {
  return std::ranges::any_of(stored_.players, [&](const Participant& player) {
    return !player.replaced && !player.engine.submission.empty() && fits(player.engine);
  });
}

Directive Entrants::take(const std::filesystem::path& submission) {
  // Catch Ctrl-C, so that the temporary copies are removed on exit.
  const std::atomic<bool>& stop = catch_stop_signals();
  if (stop) throw Interrupted();
  FileTree files = read_submission(submission, settings_.max_submission_megabytes);
  const std::string copy = tree_digest(files);
  if (is_closed_ && !has_entrant([&](const EngineSettings& old) { return old.copy == copy; }))
    throw NoSubmission("the event has begun without these files; -update takes them in");
  if (!is_unpacked(copy) && store_ && store_->has_copy(copy)) unpack_copy(copy, store_->copy(copy));
  if (!is_unpacked(copy)) {
    const std::filesystem::path unbuilt = folder_of_copy(copy).concat("-unbuilt");
    write_tree({{"engine.toml", files["engine.toml"]}}, unbuilt);
    if (const std::string build = read_entrant_file(unbuilt).build; !build.empty()) {
      require_family_lists("A build's limit on memory");
      files = built(files, build,
                    {settings_.session.sandbox, settings_.max_submission_megabytes,
                     settings_.build_seconds, &stop});
    }
    keep_copy(copy, files);
  }
  return {.flag = "engine",
          .words = read_entrant_file(folder_of_copy(copy)).words,
          .submission = absolute(submission),
          .copy = copy};
}

void Entrants::take_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::vector<std::filesystem::path> entries(std::filesystem::directory_iterator(folder, error),
                                             {});
  if (error)
    settings_.notes.push_back(
        fmt::format("cannot read the folder {}: {}", folder.string(), error.message()));
  // Reading one of the database's files would drop our locks on it.
  std::erase_if(entries, [&](const std::filesystem::path& entry) {
    return store_ && std::ranges::any_of(database_files(store_->path()),
                                         [&](const auto& file) { return same_file(entry, file); });
  });
  std::ranges::sort(entries);
  std::map<std::string, int> uses;
  for (const auto& entry : entries) ++uses[entrant_of(entry)];
  for (const std::filesystem::path& entry : entries) {
    const std::string file = entry.filename();
    std::string name = entrant_of(entry);
    const auto had_the_name = [&](const EngineSettings& old) {
      return old.name == name && old.submission.filename() == file;
    };
    if (uses[name] > 1 && !has_entrant(had_the_name)) name = valid_utf8(file);
    const auto pass_over = [&](std::string_view reason) {
      settings_.notes.push_back(
          fmt::format("{} is passed over: {}", printable(entry.string()), reason));
    };
    // Tools create such files. Mention one only if it looks like a submission.
    if (file.starts_with('.') || file == "__pycache__") {
      if (file != name || exists(entry / "engine.toml", error) ||
          (is_regular_file(entry, error) && access(entry.c_str(), X_OK) == 0))
        pass_over("it is hidden");
      continue;
    }
    try {
      settings_.engines.push_back(take(entry));
      settings_.engines.back().words.push_back("name=" + name);
    } catch (const Interrupted&) {
      throw;
    } catch (const NoSubmission& reason) {
      pass_over(reason.what());
    } catch (const std::runtime_error& reason) {
      pass_over(reason.what());
      rejections_.push_back({name, utc_now(), reason.what()});
    }
  }
}

void Entrants::take_folders() {
  require(!settings_.update || (!settings_.engine_folders.empty() && !settings_.event.empty()),
          "-update needs -engines and -event");
  if (settings_.engine_folders.empty()) return;
  const bool has_begun = has_entrant([](const EngineSettings&) { return true; });
  is_closed_ = has_begun && !settings_.update;
  SessionSettings& session = settings_.session;
  if (!settings_.unconfined) {
    // A stored event keeps the settings that it began with.
    session.sandbox = session.sandbox || !has_begun || stored_.session.sandbox;
    session.freeze_idle = session.freeze_idle || !has_begun;
    if (!session.sandbox)
      settings_.notes.emplace_back(
          "the bots run with your rights, because this event began without a sandbox; -sandbox "
          "confines them");
  }
  if (session.sandbox) require_sandbox();
  const std::size_t given = settings_.engines.size();
  for (const auto& folder : settings_.engine_folders) take_folder(folder);
  if (settings_.engines.size() == given && !has_begun) {
    throw std::runtime_error(
        fmt::format("there is no program in {}{}{}", settings_.engine_folders[0].string(),
                    settings_.notes.empty() ? "" : "\n  ", fmt::join(settings_.notes, "\n  ")));
  }
}

void Entrants::add_stored(EventRequest& request) const {
  request.spec.rejections = rejections_;
  std::vector<Candidate>& candidates = request.candidates;
  for (const Participant& player : stored_.players) {
    const EngineSettings& old = player.engine;
    if (player.withdrawn || old.submission.empty() || settings_.engine_folders.empty()) continue;
    const auto now = std::ranges::find_if(candidates, [&](const Candidate& one) {
      return one.id == 0 && one.replaces == 0 && !one.engine.copy.empty() &&
             one.engine.name == old.name;
    });
    if (now == candidates.end()) {
      settings_.notes.push_back(printable(old.name) +
                                " plays on as it was stored, since the folder has no working "
                                "submission of that name. To remove it, use withdraw");
    } else {
      // Keep the keys that `replace` gave this player.
      for (const Words& words : old.words_after) {
        if (std::ranges::count(now->engine.words_after, words) == 0)
          apply_engine_keys(now->engine, {"engine", words}, settings_.notes);
      }
      if (now->engine.copy == old.copy) {
        now->id = player.id;
        continue;
      }
      now->replaces = now->predecessor = player.id;
    }
    candidates.insert(now, {{.id = player.id, .engine = old}});
  }
}

}  // namespace tiaojia::arena
