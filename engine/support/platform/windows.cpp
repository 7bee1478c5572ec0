// Windows, through MinGW.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <new>
#include <system_error>
#include <thread>
#include <utility>

#include "engine/support/limits.hpp"
#include "engine/support/platform.hpp"

// The C runtime's own splitting of the command line, which no header declares.
extern "C" int __wgetmainargs(int* count, wchar_t*** words, wchar_t*** environment, int expand,
                              int* new_mode);

// A std::filesystem::path gives its name as UTF-8, but gcc 12.2 reads one with mbrtowc, for which
// this C runtime has no UTF-8 locale. So the linker sends those calls here. A character that takes
// two units leaves its last byte and its second unit for the next call.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size,
                                      std::mbstate_t* pending) {
  std::array<wchar_t, 2> units{static_cast<wchar_t>(*pending)};
  int length = 1;
  if (*pending == 0) {
    length = std::max(1, std::countl_one(static_cast<unsigned char>(bytes[0])));
    if (std::cmp_less(size, length) ||
        MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, units.data(), 2) == 0) {
      return static_cast<std::size_t>(-1);
    }
  }
  if (unit != nullptr) *unit = units[0];
  *pending = units[1];
  return units[1] == 0 ? length : length - 1;
}

namespace tiaojia {

int all_cores() {
  // MinGW counts those of the process's affinity.
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

std::uint64_t usable_memory() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

namespace platform {
namespace {

[[noreturn]] void throw_last_error() {
  throw std::system_error(static_cast<int>(GetLastError()), std::system_category());
}

void check(BOOL succeeded) {
  if (succeeded == FALSE) throw_last_error();
}

std::string to_utf8(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                   bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

class WindowsFile : public Storage {
 public:
  explicit WindowsFile(HANDLE handle) : handle_(handle) {
    if (handle == INVALID_HANDLE_VALUE) throw_last_error();
  }
  ~WindowsFile() override { CloseHandle(handle_); }

  std::uint64_t size() override {
    LARGE_INTEGER bytes{};
    check(GetFileSizeEx(handle_, &bytes));
    return bytes.QuadPart;
  }
  std::size_t read(std::uint64_t offset, std::span<char> bytes) override {
    OVERLAPPED place = at(offset);
    DWORD done = 0;
    check(ReadFile(handle_, bytes.data(), step(bytes.size()), &done, &place) ||
          GetLastError() == ERROR_HANDLE_EOF);
    return done;
  }
  std::size_t write(std::uint64_t offset, std::string_view bytes) override {
    OVERLAPPED place = at(offset);
    DWORD done = 0;
    check(WriteFile(handle_, bytes.data(), step(bytes.size()), &done, &place));
    return done;
  }
  void resize(std::uint64_t bytes) override {
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = static_cast<LONGLONG>(bytes);
    check(SetFileInformationByHandle(handle_, FileEndOfFileInfo, &end, sizeof end));
  }
  void sync() override { check(FlushFileBuffers(handle_)); }

 private:
  static DWORD step(std::size_t bytes) { return std::min<std::size_t>(bytes, 1 << 24); }
  static OVERLAPPED at(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
  }

  HANDLE handle_;
};

// Only a file that was opened with FILE_SHARE_DELETE can be renamed while it is open.
HANDLE open_handle(const std::filesystem::path& path, DWORD access, DWORD sharing, DWORD creation) {
  return CreateFileW(path.c_str(), access, sharing | FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                     creation, FILE_ATTRIBUTE_NORMAL, nullptr);
}

}  // namespace

void* allocate_pages(std::size_t bytes) {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void free_pages(void* memory, std::size_t /*bytes*/) { VirtualFree(memory, 0, MEM_RELEASE); }

// They need a privilege that no account has by default.
void prefer_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

std::unique_ptr<Storage> open_to_read(const std::filesystem::path& path) {
  return std::make_unique<WindowsFile>(
      open_handle(path, GENERIC_READ, FILE_SHARE_WRITE, OPEN_EXISTING));
}

std::unique_ptr<Storage> open_to_write(const std::filesystem::path& path) {
  HANDLE handle = open_handle(path, GENERIC_READ | GENERIC_WRITE, 0, OPEN_ALWAYS);
  if (handle == INVALID_HANDLE_VALUE && GetLastError() == ERROR_SHARING_VIOLATION) return nullptr;
  return std::make_unique<WindowsFile>(handle);
}

void prepare_console() {
  // This C runtime would hold back the progress that goes to a file or a pipe.
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  // The console outlives the program, so it gets its code page back, after Ctrl+C too.
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(code_page);
  });
  SetConsoleCtrlHandler(
      [](DWORD /*event*/) -> BOOL {
        SetConsoleOutputCP(code_page);
        return FALSE;
      },
      TRUE);
  HANDLE errors = GetStdHandle(STD_ERROR_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(errors, &mode)) {
    SetConsoleMode(errors, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
}

// What main receives has lost every character that the system's code page lacks.
std::vector<std::string> arguments(int /*argc*/, const char* const* /*argv*/) {
  int count = 0;
  wchar_t** wide = nullptr;
  wchar_t** environment = nullptr;
  int new_mode = 0;
  if (__wgetmainargs(&count, &wide, &environment, 0, &new_mode) < 0) throw std::bad_alloc();
  std::vector<std::string> words(count);
  std::transform(wide, wide + count, words.begin(), to_utf8);
  return words;
}

// For a path, which cannot hold a quote.
std::string quoted_argument(std::string_view word) {
  std::string text(word);
  if (!word.empty() && word.find_first_of(" \t&|<>^(){},;'") == std::string::npos) return text;
  // A backslash before the closing quote would escape it.
  text.append(word.size() - (word.find_last_not_of('\\') + 1), '\\');
  return '"' + text + '"';
}

std::string read_standard_input() {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  DWORD size = 0;
  if (DWORD mode = 0; GetConsoleMode(input, &mode)) {
    // A console gives Chinese only as UTF-16. There Ctrl+Z ends the input.
    std::array<wchar_t, 8192> typed;
    const bool came = ReadConsoleW(input, typed.data(), typed.size(), &size, nullptr);
    return came && size > 0 && typed[0] != L'\x1A' ? to_utf8({typed.data(), size}) : "";
  }
  std::array<char, 16384> bytes;
  if (!ReadFile(input, bytes.data(), bytes.size(), &size, nullptr)) return {};
  return {bytes.data(), size};
}

std::filesystem::path standard_output_path() {
  HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
  if (GetFileType(output) != FILE_TYPE_DISK) return {};
  std::wstring name(32768, L'\0');
  name.resize(GetFinalPathNameByHandleW(output, name.data(), name.size(), VOLUME_NAME_DOS));
  // The C runtime knows neither of these prefixes.
  if (name.starts_with(LR"(\\?\UNC\)")) return name.erase(2, 6);
  return name.starts_with(LR"(\\?\)") ? name.substr(4) : name;
}

bool standard_error_is_terminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) &&
         (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0;
}

}  // namespace platform
}  // namespace tiaojia
