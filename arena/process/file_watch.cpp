#include "arena/process/file_watch.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>

namespace tiaojia::arena {

struct FileWatch::Seen {
  struct File {
    std::array<std::int64_t, 3> first_stamp;
    bool is_read = false;
  };

  std::mutex mutex;
  std::map<std::string, File> files;
};

namespace {

#ifdef SYS_open
constexpr int plain_open = SYS_open;
#else
constexpr int plain_open = SYS_openat;
#endif
constexpr std::size_t max_watched_files = 100'000;

/// The file's size and modification time. All zero if it is not a regular file.
std::array<std::int64_t, 3> change_stamp(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
  return {status.st_size + 1, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

/// A message that carries one descriptor.
struct Parcel {
  char byte = 0;
  iovec body{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
  msghdr message{nullptr, 0, &body, 1, control.data(), control.size(), 0};
};

void note_file(const std::string& path, bool is_read, FileWatch::Seen& seen) {
  const std::scoped_lock lock(seen.mutex);
  if (seen.files.size() == max_watched_files) return;
  if (!seen.files.contains(path)) seen.files[path] = {change_stamp(path)};
  if (is_read) seen.files[path].is_read = true;
}

void note_call(const seccomp_notif& call, FileWatch::Seen& seen) {
  const auto& words = call.data.args;
  const bool has_folder = call.data.nr == SYS_openat;
  const auto flags = call.data.nr == SYS_execve ? 0 : words[has_folder ? 2 : 1];
  if ((flags & (O_PATH | O_DIRECTORY)) != 0) return;
  const std::string process = fmt::format("/proc/{}", call.pid);
  const Descriptor memory(open((process + "/mem").c_str(), O_RDONLY | O_CLOEXEC));
  std::array<char, PATH_MAX + 1> name{};
  if (pread(memory.get(), name.data(), PATH_MAX, static_cast<off_t>(words[has_folder ? 1 : 0])) < 1)
    return;
  const int folder = has_folder ? static_cast<int>(words[0]) : AT_FDCWD;
  std::error_code gone;
  const std::string path =
      std::filesystem::read_symlink(
          folder == AT_FDCWD ? process + "/cwd" : fmt::format("{}/fd/{}", process, folder), gone) /
      name.data();
  // A sandbox may hide it.
  const bool is_read =
      (flags & O_ACCMODE) != O_WRONLY && access((process + "/root" + path).c_str(), R_OK) == 0;
  note_file(path, is_read, seen);
  // The kernel loads the interpreter of a #! line without a system call that we could see.
  if (call.data.nr != SYS_execve)
    note_file(std::filesystem::read_symlink(process + "/exe", gone), true, seen);
}

/// Runs until the child and all its descendants have ended. They cannot open files unless we
/// answer.
void answer_calls(const Descriptor& channel, const std::shared_ptr<FileWatch::Seen>& seen) {
  Parcel parcel;
  ssize_t count = 0;
  while ((count = recvmsg(channel.get(), &parcel.message, MSG_CMSG_CLOEXEC)) < 0 &&
         errno == EINTR) {
  }
  if (count < 1 || parcel.message.msg_controllen == 0) return;
  int number = -1;
  std::memcpy(&number, CMSG_DATA(CMSG_FIRSTHDR(&parcel.message)), sizeof number);
  const Descriptor listener(number);
  // From Linux 6.6, this flag switches straight between the child and us on one processor. A busy
  // machine then adds no scheduling delay.
  constexpr auto set_flags = _IOW('!', 4, std::uint64_t);
  ioctl(number, set_flags, std::uint64_t{1});
  for (;;) {
    pollfd wait{number, POLLIN, 0};
    if (poll(&wait, 1, -1) < 0) continue;
    if ((wait.revents & POLLIN) == 0) return;
    seccomp_notif call{};
    if (ioctl(number, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) continue;
    note_call(call, *seen);
    seccomp_notif_resp answer{call.id, 0, 0, SECCOMP_USER_NOTIF_FLAG_CONTINUE};
    ioctl(number, SECCOMP_IOCTL_NOTIF_SEND, &answer);
  }
}

}  // namespace

FileWatch::FileWatch() : seen_(std::make_shared<Seen>()) {}

Descriptor FileWatch::expect_child() const {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot watch a program's files");
  std::thread(answer_calls, Descriptor(ends[0]), seen_).detach();
  return Descriptor(ends[1]);
}

void FileWatch::enter(const Descriptor& channel) {
  std::array<sock_filter, 6> steps = {
      {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
       BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 3, 0),
       BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, plain_open, 2, 0),
       BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_execve, 1, 0),
       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
       BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_USER_NOTIF)}};
  const sock_fprog filter{steps.size(), steps.data()};
  prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
  const Descriptor listener(static_cast<int>(
      syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_NEW_LISTENER, &filter)));
  const int number = listener.get();
  if (number < 0) return;
  Parcel parcel;
  cmsghdr* const header = CMSG_FIRSTHDR(&parcel.message);
  header->cmsg_len = CMSG_LEN(sizeof number);
  header->cmsg_level = SOL_SOCKET;
  header->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(header), &number, sizeof number);
  sendmsg(channel.get(), &parcel.message, 0);
}

bool FileWatch::has_worked() const {
  const std::scoped_lock lock(seen_->mutex);
  return !seen_->files.empty();
}

std::set<std::filesystem::path> FileWatch::files_read() const {
  std::set<std::filesystem::path> read;
  std::set<std::filesystem::path> written;
  const std::scoped_lock lock(seen_->mutex);
  for (const auto& [path, file] : seen_->files) {
    const auto stamp = change_stamp(path);
    std::error_code gone;
    if (stamp[0] == 0 || (stamp == file.first_stamp && !file.is_read)) continue;
    (stamp == file.first_stamp ? read : written).insert(std::filesystem::canonical(path, gone));
  }
  std::erase_if(read, [&](const auto& path) { return path.empty() || written.contains(path); });
  return read;
}

}  // namespace tiaojia::arena
