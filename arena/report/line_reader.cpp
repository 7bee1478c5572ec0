#include "arena/report/line_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>
#include <utility>

#include "arena/text/unicode.hpp"

namespace tiaojia::arena {
namespace {

void refuse_binary(std::string_view start, const std::string& name) {
  if (start.starts_with("SQLite format 3")) {
    throw std::runtime_error(name + " is a database; give it to -db or to merge");
  }
  constexpr std::array<std::string_view, 6> archives = {
      "\x1F\x8B", "\x28\xB5\x2F\xFD", "PK\x03\x04", "BZh9", "\xFD\x37zXZ", "7z\xBC\xAF"};
  if (std::ranges::any_of(archives, [&](auto mark) { return start.starts_with(mark); })) {
    throw std::runtime_error(name + " is compressed; unpack it, or pipe it in and name it as -");
  }
}

}  // namespace

std::unique_ptr<std::istream> open_input(const std::filesystem::path& path) {
  auto file = std::make_unique<std::ifstream>(path == "-" ? "/dev/stdin" : path, std::ios::binary);
  if (*file && !std::filesystem::is_directory(path)) return file;
  throw std::runtime_error(fmt::format("cannot read {}: {}", path.string(),
                                       *file ? "it is a folder" : std::strerror(errno)));
}

LineReader::LineReader(std::istream& input, std::string name)
    : input_(input), name_(std::move(name)) {
  std::string block = read_block();
  refuse_binary(block, name_);
  if (block.starts_with("\xFF\xFE")) encoding_ = Encoding::utf16_little;
  if (block.starts_with("\xFE\xFF")) encoding_ = Encoding::utf16_big;
  append(std::move(block));
}

std::string LineReader::read_block() {
  std::string block(1 << 16, '\0');
  input_.read(block.data(), std::ssize(block));
  if (input_.bad()) {
    throw std::runtime_error(fmt::format("cannot read {}: {}", name_, std::strerror(errno)));
  }
  block.resize(input_.gcount());
  return block;
}

void LineReader::append(std::string block) {
  if (encoding_ == Encoding::bytes) {
    buffer_ += block;
    return;
  }
  const bool big_endian = encoding_ == Encoding::utf16_big;
  block.insert(0, std::exchange(half_character_, ""));
  if (block.size() >= 2 && (block[block.size() - (big_endian ? 2 : 1)] & 0xFC) == 0xD8) {
    half_character_ = block.substr(block.size() - 2);
    block.resize(block.size() - 2);
  }
  buffer_ += utf16_to_utf8(block, big_endian);
}

bool LineReader::fill() {
  std::string block = read_block();
  if (block.empty()) return false;
  buffer_.erase(0, std::exchange(start_, 0));
  append(std::move(block));
  for (auto& [mark, place] : next_marks_) place = 0;
  return true;
}

std::size_t LineReader::find_line_end(std::size_t from) {
  for (auto& [mark, place] : next_marks_) {
    if (place <= from) place = std::min(std::string_view(buffer_).find(mark, from), buffer_.size());
  }
  return std::min(next_marks_[0].second, next_marks_[1].second);
}

bool LineReader::next(std::string_view& line) {
  if (std::exchange(repeat_, false)) {
    line = line_;
    return true;
  }
  ++number_;
  std::size_t length = 0;
  // An end in the buffer's last byte may be the first half of a CRLF.
  do {
    length = find_line_end(start_ + length) - start_;
    if (length > max_game_bytes) {
      fail(fmt::format("the line is longer than the limit of {} MB", max_game_megabytes));
    }
  } while (start_ + length + 1 >= buffer_.size() && fill());
  if (start_ == buffer_.size()) return false;
  const char* const end = &buffer_[start_ + length];  // At worst the string's closing NUL.
  line_ = {end - length, length};
  ending_ = {end, end[0] == '\0' ? 0U : end[0] == '\r' && end[1] == '\n' ? 2U : 1U};
  start_ += length + ending_.size();
  // Files that were joined with `cat` have marks on later lines too.
  while (line_.starts_with("\uFEFF")) line_.remove_prefix(3);
  line = line_;
  return true;
}

void LineReader::fail(std::string_view message) const {
  throw std::runtime_error(fmt::format("{}:{}: {}", name_, number_, message));
}

void latin1_to_utf8_if_needed(std::string& text) {
  if (std::ranges::all_of(text, [](unsigned char c) { return c != 0 && c < 0x80; })) return;
  std::erase(text, '\0');
  if (valid_utf8(text) == text) return;
  std::string converted;
  for (const unsigned char c : text) {
    if (c >= 0x80) converted += static_cast<char>(0xC0 | c >> 6);
    converted += static_cast<char>(c >= 0x80 ? 0x80 | (c & 0x3F) : c);
  }
  text = std::move(converted);
}

}  // namespace tiaojia::arena
