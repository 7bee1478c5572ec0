#include "arena/players/kept_copy.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

#include "arena/base/unicode.hpp"
#include "arena/process/child_process.hpp"
#include "arena/process/sandbox.hpp"

namespace tiaojia::arena {
namespace {

constexpr int build_megabytes = 2048;
constexpr std::size_t max_build_output = 4000;

class TemporaryFolder {
 public:
  TemporaryFolder() {
    std::string name = canonical(std::filesystem::temp_directory_path()) / "tiaojia-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
      throw std::system_error(errno, std::generic_category(), "cannot make " + name);
    path = name;
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    remove_all(path, ignored);
  }

  std::filesystem::path path;
};

std::filesystem::path tar_of_copy(const std::string& digest) {
  return folder_of_copy(digest).concat(".tar");
}

}  // namespace

std::filesystem::path folder_of_copy(const std::string& digest) {
  static const TemporaryFolder copies;
  return copies.path / ("copy-" + std::filesystem::path(digest.substr(0, 32)).filename().string());
}

bool is_unpacked(const std::string& digest) { return exists(folder_of_copy(digest)); }

void keep_copy(const std::string& digest, const FileTree& files) {
  write_tar(files, tar_of_copy(digest));
  try {
    write_tree(files, folder_of_copy(digest));
  } catch (const std::exception&) {
    remove_all(folder_of_copy(digest));
    throw;
  }
}

void unpack_copy(const std::string& digest, const std::string& archive) {
  constexpr int more_than_any_limit = 1024;
  if (!(std::ofstream(tar_of_copy(digest), std::ios::binary) << archive).flush())
    throw std::runtime_error("cannot write " + tar_of_copy(digest).string());
  write_tree(read_archive(tar_of_copy(digest), more_than_any_limit), folder_of_copy(digest));
}

std::string archive_of_copy(const std::string& digest) {
  std::ostringstream bytes;
  if (!(bytes << std::ifstream(tar_of_copy(digest), std::ios::binary).rdbuf()))
    throw std::runtime_error("cannot read " + tar_of_copy(digest).string());
  return std::move(bytes).str();
}

void move_into_copy(EngineSettings& engine) {
  if (!engine.copy.empty()) engine.base = engine.folder = folder_of_copy(engine.copy);
}

FileTree built(const FileTree& sources, const std::string& command, const BuildSettings& settings) {
  const TemporaryFolder work;
  const std::filesystem::path products = work.path / "products.tar";
  write_tree(sources, work.path / "build");
  std::ofstream(products).flush();
  // The build's output leaves as an archive, which gets the same checks as an entrant's archive.
  // The ulimit, 1 GB in 512-byte blocks, keeps that archive from filling the disk.
  LaunchSettings build{
      .program = "/bin/sh",
      .arguments =
          {"-c",
           R"(exec 2>&1; ulimit -f 2097152; sh -c "$0" </dev/null && tar --hard-dereference -chf "$1" .)",
           command, products},
      .folder = work.path / "build",
      .memory_megabytes = build_megabytes};
  if (settings.sandboxed) build = confined(build, {.copies_folder = true, .output = products});
  ChildProcess child(build, settings.cancel);
  const Deadline deadline = SteadyClock::now() + std::chrono::seconds(settings.seconds);
  // Keep the start of the output, since the first errors are the most useful.
  std::string output;
  for (std::string_view line; child.read_line(line, deadline) == PipeStatus::ok;) {
    if (output.size() < max_build_output) output += '\n' + printable(line, 500);
  }
  const ProcessEnd end = child.finish(deadline);
  if (end.by_itself && end.exit_status == 0 && end.signal == 0)
    return read_archive(products, settings.max_megabytes);
  throw std::runtime_error(fmt::format(
      "its build {}{}",
      end.megabytes_past_cap > 0 ? fmt::format("took more than {} MB of memory", build_megabytes)
      : end.by_itself            ? end.text()
                      : fmt::format("took more than {} s (-build-time)", settings.seconds),
      output.empty() ? "" : ":" + output));
}

}  // namespace tiaojia::arena
