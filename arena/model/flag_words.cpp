#include "arena/model/flag_words.hpp"

#include <fmt/format.h>

#include "arena/base/words.hpp"

namespace tiaojia::arena {

std::vector<std::pair<std::string, Words>> flag_words(const PlaySettings& play) {
  const auto keyed = [](std::string_view key, const auto& value) {
    return fmt::format("{}={}", key, value);
  };
  const Format& format = play.format;
  std::vector<std::pair<std::string, Words>> all = {
      {"tournament", {format.kind}},
      {"seeds", {fmt::to_string(format.seeds)}},
      {"games", {fmt::to_string(format.games)}},
      {"openings",
       {keyed("order", play.openings.shuffled ? "random" : "sequential"),
        keyed("start", play.openings.start)}},
  };
  if (play.openings.plies) all.back().second.push_back(keyed("plies", *play.openings.plies));
  if (format.playoffs != Format().playoffs)
    all.push_back({"playoffs", {fmt::to_string(format.playoffs)}});
  if (format.wanted_error != Format().wanted_error)
    all.push_back({"error", {fmt::to_string(format.wanted_error)}});
  if (!play.tuned.empty()) all.push_back({"param", {}});
  for (const auto& [name, low, high, whole] : play.tuned) {
    all.back().second.push_back(whole ? fmt::format("{}={:.0f}..{:.0f}", name, low, high)
                                      : fmt::format("{}={}..{}", name, low, high));
  }
  if (!format.swap_sides) all.push_back({"noswap", {}});
  if (format.reverse) all.push_back({"reverse", {}});
  if (const auto& rule = play.adjudication.resign) {
    all.push_back({"resign",
                   {keyed("movecount", rule->move_count), keyed("score", rule->score),
                    keyed("twosided", rule->two_sided)}});
  }
  if (const auto& rule = play.adjudication.draw) {
    all.push_back({"draw",
                   {keyed("movenumber", rule->move_number), keyed("movecount", rule->move_count),
                    keyed("score", rule->score)}});
  }
  if (const int moves = play.adjudication.max_moves) {
    all.push_back({"maxmoves", {fmt::to_string(moves)}});
    if (play.adjudication.material_wins) all.back().second.emplace_back("winner=material");
  }
  if (play.tables.any()) all.push_back({"tables", {}});
  if (play.tables.win) all.back().second.push_back(keyed("win", *play.tables.win));
  if (play.tables.draw) all.back().second.push_back(keyed("draw", *play.tables.draw));
  if (const auto& test = play.sprt) {
    all.push_back(
        {"sprt",
         {keyed("elo0", test->elo0), keyed("elo1", test->elo1), keyed("alpha", test->alpha),
          keyed("beta", test->beta), keyed("model", ratings::to_string(test->model))}});
  }
  return all;
}

Words engine_words(const EngineSettings& engine) {
  Words words = {"cmd=" + engine.command, "name=" + engine.name};
  for (const std::string& argument : engine.arguments) words.push_back("arg=" + argument);
  for (const auto& path : engine.files) words.push_back("files=" + path.string());
  for (const auto& path : engine.outputs) words.push_back("writes=" + path.string());
  if (!engine.folder.empty()) words.push_back("dir=" + engine.folder.string());
  if (!engine.version.empty()) words.push_back("version=" + engine.version);
  if (engine.speaks_uci) words.emplace_back("proto=uci");
  for (const auto& [name, value] : engine.options) {
    words.push_back(fmt::format("option.{}={}", name, value));
  }
  const std::string search_limits = engine.search_limits_text();
  for (const std::string_view limit : split_at(search_limits)) words.emplace_back(limit);
  const MoveLimits& limits = engine.limits;
  words.push_back(limits.timed() ? fmt::format("timemargin={}", limits.margin().count() / 1000)
                                 : "timeout=" + seconds_text(limits.timeout));
  if (engine.memory_megabytes > 0) {
    words.push_back(fmt::format("memory={}", engine.memory_megabytes));
  }
  if (engine.send_moves) words.emplace_back("sendmoves=true");
  if (engine.restart_each_game) words.emplace_back("restart=on");
  return words;
}

Words worker_words(const SessionSettings& session) {
  using enum WorkerSettings::Kind;
  Words words;
  for (const WorkerSettings& worker : session.workers) {
    const bool is_path = worker.target.find('/') != std::string::npos;
    words.emplace_back("-worker");
    words.push_back(worker.kind == slurm ? "slurm"
                    : worker.kind == ssh ? "ssh=" + worker.target
                    : is_path            ? "cmd=" + (worker.folder / worker.target).string()
                                         : "cmd=" + worker.target);
    for (const std::string& argument : worker.arguments) words.push_back("arg=" + argument);
    if (!worker.arena.empty()) words.push_back("arena=" + worker.arena);
    if (!worker.name.empty()) words.push_back("name=" + worker.name);
    if (worker.slots > 0) words.push_back(fmt::format("slots={}", worker.slots));
    if (!worker.cache.empty()) words.push_back("cache=" + worker.cache);
    if (worker.timeout != WorkerSettings().timeout)
      words.push_back("timeout=" + seconds_text(worker.timeout));
  }
  if (!words.empty() && session.local_slots() > 0)
    words.insert(words.end(), {"-concurrency", std::to_string(session.concurrency)});
  return words;
}

std::string quoted_words(const Words& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : " ") + shell_quoted(word);
  return text;
}

std::string option_words(const NamedValues& options) {
  Words words;
  for (const auto& [name, value] : options)
    words.push_back(fmt::format("option.{}={}", name, value));
  return quoted_words(words);
}

}  // namespace tiaojia::arena
