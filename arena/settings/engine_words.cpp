#include "arena/settings/engine_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/event_settings.hpp"

namespace tiaojia::arena {
namespace {

void set_engine_option(EngineSettings& engine, const std::string& written,
                       const std::string& value) {
  const std::string name(trimmed(written));
  if (name.empty() || name.find('=') != std::string::npos)
    throw UsageError("write option.NAME=VALUE");
  if ((name + value).find_first_of("\r\n") != std::string::npos) {
    throw UsageError("an option cannot hold a line break");
  }
  std::erase_if(engine.options,
                [&](const auto& earlier) { return same_ignoring_case(earlier.first, name); });
  engine.options.emplace_back(name, value);
}

Micros positive_seconds(const std::string& text) {
  const Micros time = parse_seconds(text);
  if (time < std::chrono::milliseconds(1)) throw UsageError("the minimum is 0.001 seconds");
  return time;
}

std::vector<Key> limit_keys(MoveLimits& limits, bool& without_clock) {
  using Text = const std::string&;
  const auto move_time = [&](Text value) {
    limits.move_time = value == "0" ? Micros() : positive_seconds(value);
  };
  const auto depth = [&](Text value) { limits.depth = parse_integer(value, 0, 1'000'000); };
  return {
      {"tc",
       [&](Text value) {
         limits.clock.reset();
         limits.infinite_time = without_clock = value == "inf" || value == "infinite";
         if (!without_clock) limits.clock = parse_time_control(value);
       }},
      {"st", move_time},
      {"movetime", move_time},
      {"nodes", [&](Text value) { limits.nodes = parse_integer(value, 0, 1'000'000'000'000'000); }},
      {"depth", depth},
      {"plies", depth},
      {"timemargin",
       [&](Text value) {
         limits.time_margin = std::chrono::milliseconds(parse_integer(value, 0, 1'000'000'000));
       }},
      {"timeout", [&](Text value) { limits.timeout = positive_seconds(value); }},
  };
}

/// For `cmd=python3 arg=bot.py`, the script makes a better name than the interpreter.
std::string default_engine_name(const EngineSettings& engine) {
  const std::filesystem::path program = engine.command;
  for (const std::string& argument : engine.arguments) {
    if (is_script(argument)) return std::filesystem::path(argument).stem();
  }
  return program.filename();
}

EngineSettings swept_to(EngineSettings engine, const std::string& key, const std::string& value,
                        Words& notes) {
  apply_engine_keys(engine, {.flag = "engine", .keys = {{key, value}}}, notes);
  engine.name += valid_utf8(fmt::format("@{}={}", key.substr(key.find('.') + 1), value));
  return engine;
}

/// A later value or sweep for the same key replaces an earlier sweep. Arguments accumulate instead.
void end_sweep(std::vector<SweptKey>& sweeps, const std::string& key,
               const std::string& value = "") {
  const std::string setting = setting_of_key(key);
  std::erase_if(sweeps, [&](const SweptKey& earlier) {
    // tc=inf may be combined with st=, so it keeps a sweep of st=.
    if (setting == "tc" && value.starts_with("inf")) return lower_case(earlier.key) == "tc";
    return !setting.empty() && setting_of_key(earlier.key) == setting;
  });
}

void add_sweep(std::vector<SweptKey>& sweeps, const std::string& text, Words& notes) {
  const std::size_t colon = text.find(':');
  SweptKey sweep{text.substr(0, colon)};
  const auto limits = {"nodes", "depth", "plies", "st", "movetime", "tc", "arg", "args"};
  const std::string key = lower_case(sweep.key);
  if (colon == std::string::npos ||
      (std::ranges::count(limits, key) == 0 && !key.starts_with("option."))) {
    throw UsageError("write KEY:A,B with nodes, depth, st, tc, arg or option.NAME as the key");
  }
  // An empty value counts, since it is one that an option may have.
  for (const auto piece : std::views::split(std::string_view(text).substr(colon + 1), ',')) {
    const std::string_view value = trimmed({piece.begin(), piece.end()});
    if (std::ranges::count(sweep.values, value) > 0) throw UsageError("names a value twice");
    swept_to({}, sweep.key, sweep.values.emplace_back(value), notes);
  }
  if (sweep.values.empty()) throw UsageError("names no value");
  end_sweep(sweeps, key);
  sweeps.push_back(std::move(sweep));
}

EngineSettings engine_of(const std::vector<Directive>& directives, Words& notes,
                         std::vector<SweptKey>* sweeps) {
  EngineSettings engine;
  for (const Directive& directive : directives) apply_engine_keys(engine, directive, notes, sweeps);
  // Only an engine knows which of its arguments and options are paths, so it works in the folder
  // of its event file.
  if (engine.folder.empty()) {
    engine.folder = directives.back().folder;
    engine.shares_folder = !engine.folder.empty();
  }
  if (engine.command.empty()) {
    const Directive& own = directives.back();
    throw UsageError(own.origin.empty() ? own.place() + " needs cmd=PROGRAM"
                                        : own.origin + " has no cmd = \"PROGRAM\"");
  }
  if (engine.name.empty()) engine.name = default_engine_name(engine);
  engine.name = valid_utf8(engine.name);
  return engine;
}

}  // namespace

std::string setting_of_key(std::string_view written) {
  std::string key = lower_case(written);
  if (key == "arg" || key == "args" || key == "files" || key == "writes") return "";
  if (key == "movetime" || key == "st") return "tc";
  return key == "plies" ? "depth" : key;
}

void apply_engine_keys(EngineSettings& engine, const Directive& given, Words& notes,
                       std::vector<SweptKey>* sweeps) {
  using Text = const std::string&;
  const MoveLimits earlier = engine.limits;
  engine.limits.clock.reset();
  engine.limits.move_time = {};
  Words arguments;
  std::vector<Key> keys = {
      {"cmd", [&](Text value) { engine.command = value; }},
      {"name", [&](Text value) { engine.name = trimmed(value); }},
      {"dir",
       [&](Text value) {
         engine.folder = given.path(value);
         engine.shares_folder = false;
       }},
      {"arg", [&](Text value) { arguments.push_back(value); }},
      {"args",
       [&](Text value) {
         for (std::string& word : shell_split(value)) arguments.push_back(std::move(word));
       }},
      {"proto", [&](Text value) { engine.speaks_uci = parse_choice(value, {"ugi", "uci"}) == 1; }},
      {.name = "option.",
       .take_named = [&](Text name, Text value) { set_engine_option(engine, name, value); }},
      {"sweep",
       [&](Text value) {
         if (sweeps == nullptr)
           throw UsageError("a sweep makes several players, but this must be one player");
         add_sweep(*sweeps, value, notes);
       }},
      {"version", [&](Text value) { engine.version = value; }},
      {"files",
       [&](Text value) {
         if (value.empty()) throw UsageError("names no file or folder");
         engine.files.emplace_back(value);
       }},
      {"writes", [&](Text value) { engine.outputs.emplace_back(value); }},
      {"memory", [&](Text value) { engine.memory_megabytes = parse_integer(value, 1, 1 << 30); }},
      {"sendmoves", [&](Text value) { engine.send_moves = value.empty() || parse_switch(value); }},
      {"restart",
       [&](Text value) { engine.restart_each_game = value != "auto" && parse_switch(value); }},
  };
  bool without_clock = false;
  for (Key& key : limit_keys(engine.limits, without_clock)) keys.push_back(std::move(key));
  for (const char* name : {"stderr", "trust", "debug"}) {
    keys.push_back({name, [&notes, name](Text) {
                      const std::string note = fmt::format("the engine key {} is ignored", name);
                      if (std::count(notes.begin(), notes.end(), note) == 0) notes.push_back(note);
                    }});
  }
  for (const char* name : {"conf", "initstr", "ponder", "whitepov", "book", "bookdepth"}) {
    keys.push_back(
        {name, [](Text) { throw UsageError("this key of cutechess is not supported"); }});
  }
  Words words;
  read_keys(given, keys, "", [&](Text key, Text value) {
    if (sweeps != nullptr) end_sweep(*sweeps, key, value);
    if (lower_case(key) == "sweep") return;
    words.push_back(key + '=' + (lower_case(key) == "dir" ? engine.folder.string() : value));
  });
  if (!given.submission.empty()) {
    engine.submission = given.submission;
    engine.copy = given.copy;
  } else {
    (engine.submission.empty() ? engine.words_before : engine.words_after).push_back(words);
  }

  // Arguments add up, so that -each can name an interpreter's flags and -engine the script.
  engine.arguments.insert(engine.arguments.end(), arguments.begin(), arguments.end());
  if (engine.limits.clock && engine.limits.move_time.count() > 0) {
    throw UsageError("tc= and st= exclude each other; give only one");
  }
  if (!engine.limits.timed() && !without_clock) {
    engine.limits.clock = earlier.clock;
    engine.limits.move_time = earlier.move_time;
  }
}

EngineSettings read_engine(const std::vector<Directive>& directives, Words& notes) {
  return engine_of(directives, notes, nullptr);
}

std::vector<EngineSettings> read_swept_engines(const std::vector<Directive>& directives,
                                               Words& notes) {
  std::vector<SweptKey> sweeps;
  std::vector<EngineSettings> engines = {engine_of(directives, notes, &sweeps)};
  for (const auto& [key, values] : sweeps) {
    if (engines.size() * values.size() > max_players)
      throw UsageError(fmt::format("the sweeps make more than {} players", max_players));
    for (const EngineSettings& engine : std::exchange(engines, {})) {
      for (const std::string& value : values)
        engines.push_back(swept_to(engine, key, value, notes));
    }
  }
  return engines;
}

}  // namespace tiaojia::arena
