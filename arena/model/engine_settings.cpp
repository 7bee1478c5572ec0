#include "arena/model/engine_settings.hpp"

#include <algorithm>

#include "arena/base/words.hpp"

namespace tiaojia::arena {

std::vector<std::filesystem::path> EngineSettings::named_paths() const {
  std::vector<std::filesystem::path> paths = files;
  for (const std::string& word : arguments)
    paths.emplace_back(word.substr(word.starts_with('-') ? word.find('=') + 1 : 0));
  for (const auto& [option, value] : options) paths.emplace_back(value);
  std::erase(paths, "");
  for (std::filesystem::path& path : paths) path = working_folder() / path;
  return paths;
}

bool EngineSettings::sets_option(std::string_view option) const {
  return std::any_of(options.begin(), options.end(),
                     [&](const auto& given) { return same_ignoring_case(given.first, option); });
}

std::string EngineSettings::search_limits_text() const {
  std::string text;
  if (limits.clock) text += " tc=" + limits.clock->text();
  if (limits.move_time.count() > 0) text += " st=" + seconds_text(limits.move_time);
  if (limits.nodes > 0) text += " nodes=" + std::to_string(limits.nodes);
  if (limits.depth > 0) text += " depth=" + std::to_string(limits.depth);
  return std::string(trimmed(text));
}

std::string EngineSettings::command_line() const {
  std::string line = shell_quoted(command);
  for (const std::string& argument : arguments) line += " " + shell_quoted(argument);
  return line;
}

bool is_variant_option(std::string_view name) {
  return same_ignoring_case(name, "Variant") || same_ignoring_case(name, "UCI_Variant");
}

std::string interpreter_kind(const std::filesystem::path& program) {
  std::string name = program.filename();
  name.erase(name.find_last_not_of("0123456789.") + 1);
  const auto known = {"python", "pypy", "node", "nodejs", "deno",   "bun",
                      "java",   "ruby", "perl", "lua",    "luajit", "php",
                      "sh",     "bash", "dash", "dotnet", "julia",  "Rscript"};
  return std::ranges::count(known, name) != 0 ? name : "";
}

bool is_script(const std::filesystem::path& argument) {
  const auto endings = {".py", ".js", ".mjs", ".jar", ".java", ".rb", ".sh", ".lua", ".pl"};
  return std::ranges::count(endings, argument.extension()) != 0;
}

}  // namespace tiaojia::arena
