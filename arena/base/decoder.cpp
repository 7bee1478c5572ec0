#include "arena/base/decoder.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"

namespace tiaojia::arena {
namespace {

constexpr std::size_t decoded_block_bytes = 1 << 16;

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

icu::LocalUConverterPointer open_converter(const char* name) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(name, &status));
  ucnv_setToUCallBack(converter.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr,
                      &status);
  if (U_SUCCESS(status)) return converter;
  throw UsageError(fmt::format("-encoding: '{}' is not known; try gbk, big5, latin1 or utf-16",
                               printable(name, 40)));
}

}  // namespace

struct Decoder::Conversion {
  std::string encoding;
  icu::LocalUConverterPointer from = open_converter(encoding.c_str());
  icu::LocalUConverterPointer to = open_converter("UTF-8");
  std::array<UChar, 1024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
  std::array<char, 4 * decoded_block_bytes> output{};
};

Decoder::Decoder(std::istream& input, std::string name, const std::string& encoding, Sha256* bytes)
    : input_(input), name_(std::move(name)), bytes_(bytes) {
  read_block();
  refuse_binary(block_, name_);
  UErrorCode status = U_ZERO_ERROR;
  const char* const marked =
      ucnv_detectUnicodeSignature(block_.data(), block_.size(), nullptr, &status);
  const std::string unmarked = encoding.empty() ? "UTF-8" : encoding;
  conversion_ = std::make_unique<Conversion>(marked != nullptr ? marked : unmarked);
}

Decoder::~Decoder() = default;

void Decoder::read_block() {
  block_.resize(decoded_block_bytes);
  input_.read(block_.data(), std::ssize(block_));
  if (input_.bad()) {
    throw std::runtime_error(fmt::format("cannot read {}: {}", name_, std::strerror(errno)));
  }
  block_.resize(input_.gcount());
  if (bytes_ != nullptr) bytes_->add(block_);
}

bool Decoder::append_to(std::string& text) {
  if (block_.empty()) return false;
  Conversion& state = *conversion_;
  const bool last = input_.peek() == std::istream::traits_type::eof();
  const char* unread = block_.data();
  char* written = state.output.data();
  UErrorCode status = U_ZERO_ERROR;
  ucnv_convertEx(state.to.getAlias(), state.from.getAlias(), &written,
                 written + state.output.size(), &unread, block_.data() + block_.size(),
                 state.pivot.data(), &state.pivot_read, &state.pivot_written,
                 state.pivot.data() + state.pivot.size(), false, last, &status);
  const std::string_view piece(state.output.data(), written);
  line_ += std::ranges::count(piece, piece.find('\n') == std::string_view::npos ? '\r' : '\n');
  if (U_FAILURE(status)) {
    throw std::runtime_error(
        fmt::format("{}:{}: this is not {}; save the file as UTF-8, or name its encoding, as in "
                    "-encoding gbk or -encoding latin1",
                    name_, line_, state.encoding));
  }
  std::size_t at = text.size();
  text += piece;
  // Files that were joined with `cat` have byte order marks on later lines too.
  for (constexpr std::string_view mark = "\uFEFF"; (at = text.find(mark, at)) != text.npos;) {
    if (at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r') {
      text.erase(at, mark.size());
    } else {
      ++at;
    }
  }
  read_block();
  return true;
}

void check_encoding(const std::string& name) { open_converter(name.c_str()); }

}  // namespace tiaojia::arena
