#include "arena/players/recipe.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "arena/base/unicode.hpp"
#include "arena/base/words.hpp"
#include "arena/model/records.hpp"

namespace tiaojia::arena {
namespace {

struct Recipe {
  std::string command;
  Words arguments{};
  std::string build{};
};

std::string ending_of(const std::filesystem::path& path) {
  const std::string ending = lower_case(path.extension().string());
  return ending == ".cc" || ending == ".cxx" ? ".cpp" : ending;
}

bool starts_like_a_program(const TreeFile& file) {
  return file.bytes.starts_with("#!") || file.bytes.starts_with("\177ELF");
}

Words files_ending(const FileTree& files, std::string_view ending, bool at_top) {
  Words paths;
  for (const auto& [path, file] : files) {
    if (ending_of(path) == ending && (!at_top || path.find('/') == std::string::npos))
      paths.push_back(path);
  }
  return paths;
}

std::string build_line(std::string line, const Words& sources) {
  for (const std::string& path : sources) line += " " + shell_quoted("./" + path);
  return line;
}

/// Finds the first line that begins with one of `starts`, and returns the word that follows.
std::string declared_in(std::string_view source, const Words& starts) {
  for (const std::string& start : starts) {
    for (const std::string_view line : split_at(source, "\r\n")) {
      if (!line.starts_with(start)) continue;
      const auto words = split_at(line.substr(start.size()), " \t{;<");
      if (!words.empty()) return std::string(words[0]);
    }
  }
  return "";
}

/// javac rejects a byte order mark, and requires a file to be named after its class. A single
/// submitted file is usually named after the entrant, so it is renamed.
void add_java_recipes(FileTree& files, std::vector<Recipe>& recipes) {
  Words sources = files_ending(files, ".java", false);
  Words classes;
  for (std::string& path : sources) {
    std::string& text = files[path].bytes;
    if (text.starts_with("\uFEFF")) text.erase(0, 3);
    if (text.find("void main") == std::string::npos) continue;
    const std::string name = declared_in(text, {"public class ", "public final class ", "class "});
    const std::string package = declared_in(text, {"package "});
    if (name.empty() || name.find_first_of("/.") != std::string::npos) continue;
    classes.push_back(package.empty() ? name : fmt::format("{}.{}", package, name));
    if (sources.size() > 1) continue;
    auto file = files.extract(path);
    file.key() = path = name + ".java";
    files.insert(std::move(file));
  }
  for (const std::string& name : classes)
    recipes.push_back({"java",
                       {"-cp", "classes", name},
                       build_line("javac -encoding UTF-8 -d classes", sources)});
}

/// Lists the plausible ways to build and run the files.
std::vector<Recipe> recipes_for(FileTree& files) {
  std::vector<Recipe> recipes;
  add_java_recipes(files, recipes);
  for (const auto& [ending, compiler] :
       {std::pair{".cpp", "g++ -x c++ -std=c++20"}, {".c", "gcc -x c"}}) {
    if (const Words sources = files_ending(files, ending, false); !sources.empty())
      recipes.push_back(
          {"./bot",
           {},
           build_line(fmt::format("{} -O2 -pthread -o bot", compiler), sources) + " -lm"});
  }
  for (const std::string& jar : files_ending(files, ".jar", true))
    recipes.push_back({"java", {"-jar", "./" + jar}});
  for (const auto& [ending, interpreter] : {std::pair{".py", "python3"}, {".js", "node"}}) {
    Words scripts = files_ending(files, ending, true);
    if (const std::string main = std::string("main") + ending; files.contains(main))
      scripts = {main};
    for (const std::string& script : scripts) {
      // Homework seldom arrives with a #! line, LF line ends and an execute bit.
      const TreeFile& file = files[script];
      const bool runs_itself = file.executable && starts_like_a_program(file) &&
                               file.bytes.find('\r') > file.bytes.find('\n');
      recipes.push_back(runs_itself ? Recipe{"./" + script} : Recipe{interpreter, {"./" + script}});
    }
  }
  if (!recipes.empty()) return recipes;
  for (const auto& [path, file] : files) {
    if (starts_like_a_program(file) || (file.executable && files.size() == 1))
      recipes.push_back({"./" + path});
  }
  return recipes;
}

/// A zip of a folder has that folder as its only entry.
FileTree without_top_folder(FileTree files) {
  const std::string first = files.empty() ? "" : files.begin()->first;
  const std::string top = first.substr(0, first.find('/') + 1);
  if (top.empty() || !files.rbegin()->first.starts_with(top)) return files;
  FileTree inner;
  for (auto& [path, file] : files) {
    if (path != top) inner[path.substr(top.size())] = std::move(file);
  }
  return inner;
}

}  // namespace

std::string entrant_of(const std::filesystem::path& submission) {
  const auto endings = {".py", ".sh", ".js", ".cpp", ".c", ".java", ".jar", ".zip"};
  std::error_code unreadable;
  const bool by_stem = !is_directory(submission, unreadable) &&
                       std::ranges::count(endings, ending_of(submission)) > 0;
  return valid_utf8((by_stem ? submission.stem() : submission.filename()).string());
}

FileTree read_submission(const std::filesystem::path& submission, int max_megabytes) {
  if (submission.string().ends_with('~')) throw NoSubmission("it is an editor's backup");
  const bool is_folder = is_directory(submission);
  if (is_folder && !exists(submission / "engine.toml"))
    throw NoSubmission("it has no engine.toml that gives its command");
  const bool is_zip = is_regular_file(submission) && ending_of(submission) == ".zip";
  FileTree files = is_zip ? without_top_folder(read_archive(submission, max_megabytes))
                          : read_tree(submission, max_megabytes);
  if (!files.contains("engine.toml") || !(is_folder || is_zip)) {
    const std::vector<Recipe> recipes = recipes_for(files);
    if (recipes.empty() && !is_zip && ending_of(submission) != ".java")
      throw NoSubmission("it is not a program");
    if (recipes.size() != 1)
      throw std::runtime_error(
          fmt::format("it has {} main program, and no engine.toml that gives its command",
                      recipes.empty() ? "no" : "more than one"));
    // JSON's strings and lists are TOML's too.
    const auto toml = [](const nlohmann::json& value) {
      return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    };
    files["engine.toml"].bytes =
        fmt::format("cmd = {}\nargs = {}\nbuild = {}\n", toml(recipes[0].command),
                    toml(recipes[0].arguments), toml(recipes[0].build));
  }
  // Uploads lose the execute bit.
  for (auto& [path, file] : files) file.executable = file.executable || starts_like_a_program(file);
  return files;
}

}  // namespace tiaojia::arena
