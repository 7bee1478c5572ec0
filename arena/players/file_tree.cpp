#include "arena/players/file_tree.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <fstream>
#include <functional>
#include <memory>
#include <stdexcept>

#include "arena/base/digest.hpp"
#include "arena/base/unicode.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::size_t max_files_in_tree = 10'000;

bool is_litter(const std::filesystem::path& name) {
  return name.string().starts_with('.') || name == "__pycache__" || name == "__MACOSX";
}

/// Counts the bytes actually read, since an archive may lie about its sizes.
class TreeBuilder {
 public:
  explicit TreeBuilder(int max_megabytes) : max_megabytes_(max_megabytes) {}

  using Reader = std::function<std::size_t(char*, std::size_t)>;
  /// Without a reader it adds a folder.
  void add(const std::string& path, bool executable = false, const Reader& read = {}) {
    if (++files_ > max_files_in_tree)
      throw std::runtime_error(fmt::format("it is past the limit of {} files", max_files_in_tree));
    TreeFile& file = tree[read ? path : path + '/'] = {.executable = executable};
    std::array<char, 1 << 16> piece{};
    while (const std::size_t count = read ? read(piece.data(), piece.size()) : 0) {
      bytes_ += count;
      if (bytes_ > static_cast<std::size_t>(max_megabytes_) << 20)
        throw std::runtime_error(
            fmt::format("it is past the size limit of {} MB (-max-submission)", max_megabytes_));
      file.bytes.append(piece.data(), count);
    }
  }

  void add_file(const std::string& path, const std::filesystem::path& file) {
    if (!is_regular_file(file)) throw std::runtime_error(path + " is neither a file nor a folder");
    std::ifstream in(file, std::ios::binary);
    if (!in) throw std::runtime_error(path + " cannot be read");
    using std::filesystem::perms;
    add(path, (status(file).permissions() & perms::owner_exec) != perms::none,
        [&](char* room, std::size_t size) { return in.read(room, size).gcount(); });
  }

  FileTree tree;

 private:
  int max_megabytes_;
  std::size_t files_ = 0;
  std::size_t bytes_ = 0;
};

/// libarchive converts names to and from the thread's locale.
class Utf8Names {
 public:
  Utf8Names() = default;
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;
  ~Utf8Names() {
    uselocale(before_);
    if (utf8_ != nullptr) freelocale(utf8_);
  }

 private:
  locale_t utf8_ = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  locale_t before_ = uselocale(utf8_);
};

std::int64_t checked_by(archive* handle, std::int64_t status) {
  if (status >= 0) return status;
  const char* cause = archive_error_string(handle);
  throw std::runtime_error(
      fmt::format("its archive is unusable: {}", cause != nullptr ? cause : "it is cut short"));
}

}  // namespace

FileTree read_tree(const std::filesystem::path& file_or_folder, int max_megabytes) {
  namespace fs = std::filesystem;
  TreeBuilder builder(max_megabytes);
  if (!is_directory(file_or_folder)) {
    builder.add_file(valid_utf8(file_or_folder.filename().string()), file_or_folder);
    return std::move(builder.tree);
  }
  const fs::path folder = canonical(file_or_folder);
  fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
  for (; entry != end(entry); ++entry) {
    const std::string path = entry->path().lexically_relative(folder);
    if (is_litter(entry->path().filename())) {
      entry.disable_recursion_pending();
    } else if (!weakly_canonical(entry->path()).string().starts_with((folder / "").string())) {
      throw std::runtime_error(path + " is a link that leads outside its folder");
    } else if (entry->is_directory()) {
      builder.add(path);
    } else {
      builder.add_file(path, entry->path());
    }
  }
  return std::move(builder.tree);
}

FileTree read_archive(const std::filesystem::path& file, int max_megabytes) {
  const Utf8Names names;
  const std::unique_ptr<archive, int (*)(archive*)> owner(archive_read_new(), archive_read_free);
  archive* const in = owner.get();
  archive_read_support_format_zip(in);
  archive_read_support_format_tar(in);
  checked_by(in, archive_read_open_filename(in, file.c_str(), 1 << 16));
  TreeBuilder builder(max_megabytes);
  for (archive_entry* entry = nullptr;
       checked_by(in, archive_read_next_header(in, &entry)) != ARCHIVE_EOF;) {
    const char* const written = archive_entry_pathname(entry);
    std::string name = written != nullptr ? written : "";
    std::ranges::replace(name, '\\', '/');
    const auto path = (std::filesystem::path("./" + name) / "").lexically_normal().parent_path();
    if (name.starts_with('/') || std::ranges::count(path, "..") > 0)
      throw std::runtime_error(printable(name, 200) + " would unpack outside its folder");
    if (path.empty() || std::ranges::any_of(path, is_litter)) continue;
    if (archive_entry_filetype(entry) == AE_IFDIR) {
      builder.add(path);
      continue;
    }
    if (archive_entry_filetype(entry) != AE_IFREG)
      throw std::runtime_error(printable(name, 200) +
                               " is a link, which could lead outside its folder");
    builder.add(path, (archive_entry_perm(entry) & 0100) != 0, [&](char* room, std::size_t size) {
      return checked_by(in, archive_read_data(in, room, size));
    });
  }
  return std::move(builder.tree);
}

std::string tree_digest(const FileTree& tree) {
  Sha256 sum;
  for (const auto& [path, file] : tree) {
    sum.add(fmt::format("{} {} {} {}", path.size(), file.bytes.size(), file.executable, path));
    sum.add(file.bytes);
  }
  return sum.finish_as_text();
}

void write_tree(const FileTree& tree, const std::filesystem::path& folder) {
  create_directories(folder);
  for (const auto& [path, file] : tree) {
    const std::filesystem::path place = folder / path;
    create_directories(place.parent_path());
    if (path.ends_with('/')) continue;
    if (!(std::ofstream(place, std::ios::binary) << file.bytes).flush())
      throw std::runtime_error("cannot write " + place.string());
    permissions(place, static_cast<std::filesystem::perms>(file.executable ? 0755 : 0644));
  }
}

void write_tar(const FileTree& tree, const std::filesystem::path& file) {
  const Utf8Names names;
  const std::unique_ptr<archive, int (*)(archive*)> owner(archive_write_new(), archive_write_free);
  archive* const out = owner.get();
  archive_write_set_format_gnutar(out);
  checked_by(out, archive_write_open_filename(out, file.c_str()));
  for (const auto& [path, held] : tree) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_set_pathname(entry.get(), path.c_str());
    archive_entry_set_mode(entry.get(), path.ends_with('/')
                                            ? AE_IFDIR | 0755
                                            : AE_IFREG | (held.executable ? 0755 : 0644));
    archive_entry_set_size(entry.get(), std::ssize(held.bytes));
    checked_by(out, archive_write_header(out, entry.get()));
    checked_by(out, archive_write_data(out, held.bytes.data(), held.bytes.size()));
  }
  checked_by(out, archive_write_close(out));
}

}  // namespace tiaojia::arena
