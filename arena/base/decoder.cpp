#include "arena/base/decoder.hpp"

#include <fmt/format.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>

#include "arena/base/console.hpp"
#include "arena/base/errors.hpp"
#include "arena/base/unicode.hpp"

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

icu::LocalUConverterPointer open_converter(const char* name) {
  UErrorCode status = U_ZERO_ERROR;
  icu::LocalUConverterPointer converter(ucnv_open(name, &status));
  if (U_SUCCESS(status)) return converter;
  throw UsageError(fmt::format("-encoding: '{}' is not known; try gbk, big5, latin1 or utf-16",
                               printable(name, 40)));
}

}  // namespace

// ICU's detector and uchardet both misname short or move-laden Latin-1 files, so neither is asked.
struct Decoder::Conversion {
  static void take_stray_bytes(const void* context, UConverterToUnicodeArgs* output,
                               const char* bytes, std::int32_t length,
                               UConverterCallbackReason reason, UErrorCode* status) {
    if (reason > UCNV_IRREGULAR) return;
    const auto& conversion = *static_cast<const Conversion*>(context);
    conversion.had_stray_bytes = true;
    *status = U_ZERO_ERROR;
    std::array<UChar, 32> letters{};
    length = ucnv_toUChars(conversion.latin1.getAlias(), letters.data(), letters.size(), bytes,
                           length, status);
    ucnv_cbToUWriteUChars(output, letters.data(), length, 0, status);
  }

  std::string encoding;
  icu::LocalUConverterPointer from = open_converter(encoding.c_str());
  icu::LocalUConverterPointer to = open_converter("UTF-8");
  icu::LocalUConverterPointer latin1 = open_converter("windows-1252");
  mutable bool had_stray_bytes = false;
  std::array<UChar, 1024> pivot{};
  UChar* pivot_read = pivot.data();
  UChar* pivot_written = pivot.data();
  std::array<char, 1 << 16> output{};
};

Decoder::Decoder(std::istream& input, std::string name, const std::string& encoding)
    : input_(input), name_(std::move(name)) {
  read_block();
  refuse_binary(block_, name_);
  UErrorCode status = U_ZERO_ERROR;
  const char* const marked =
      ucnv_detectUnicodeSignature(block_.data(), block_.size(), nullptr, &status);
  const std::string unmarked = encoding.empty() ? "UTF-8" : encoding;
  conversion_ = std::make_unique<Conversion>(marked != nullptr ? marked : unmarked);
  ucnv_setToUCallBack(conversion_->from.getAlias(), Conversion::take_stray_bytes, conversion_.get(),
                      nullptr, nullptr, &status);
  if (marked != nullptr && conversion_->encoding != "UTF-8" && encoding.empty()) {
    warn_once(fmt::format(
        "{} is read as {}, by its byte order mark; -encoding NAME is for files without one", name_,
        marked));
  }
}

Decoder::~Decoder() = default;

void Decoder::read_block() {
  block_.resize(1 << 16);
  input_.read(block_.data(), std::ssize(block_));
  if (input_.bad()) {
    throw std::runtime_error(fmt::format("cannot read {}: {}", name_, std::strerror(errno)));
  }
  block_.resize(input_.gcount());
}

bool Decoder::append_to(std::string& text) {
  if (block_.empty()) return false;
  Conversion& state = *conversion_;
  const bool last = input_.peek() == std::istream::traits_type::eof();
  const char* unread = block_.data();
  for (UErrorCode status = U_BUFFER_OVERFLOW_ERROR; status == U_BUFFER_OVERFLOW_ERROR;) {
    status = U_ZERO_ERROR;
    char* written = state.output.data();
    ucnv_convertEx(state.to.getAlias(), state.from.getAlias(), &written,
                   written + state.output.size(), &unread, block_.data() + block_.size(),
                   state.pivot.data(), &state.pivot_read, &state.pivot_written,
                   state.pivot.data() + state.pivot.size(), false, last, &status);
    text.append(state.output.data(), written);
    if (U_FAILURE(status) && status != U_BUFFER_OVERFLOW_ERROR) {
      throw std::runtime_error(
          fmt::format("cannot read {} as {}: {}", name_, state.encoding, u_errorName(status)));
    }
  }
  if (state.had_stray_bytes) {
    warn_once(
        fmt::format("{} is not {}, so the other bytes are read as Latin-1; name its encoding with "
                    "-encoding, such as -encoding gbk",
                    name_, state.encoding));
  }
  read_block();
  return true;
}

void check_encoding(const std::string& name) { open_converter(name.c_str()); }

}  // namespace tiaojia::arena
