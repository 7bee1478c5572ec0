#pragma once

#include <cstdint>
#include <istream>
#include <memory>
#include <string>

#include "arena/base/digest.hpp"

namespace tiaojia::arena {

/// Converts a user's file to UTF-8. A byte order mark decides the encoding. Without a mark, the
/// named encoding is used, and the default is UTF-8.
class Decoder {
 public:
  /// `name` is for messages. Every byte read is added to the hash `bytes`. Throws if the input is
  /// an archive or a database.
  Decoder(std::istream& input, std::string name, const std::string& encoding,
          Sha256* bytes = nullptr);
  ~Decoder();

  /// Appends the next piece as UTF-8, without byte order marks. False at the end. Throws, naming
  /// the line, at bytes that do not fit the encoding.
  bool append_to(std::string& text);
  const std::string& name() const { return name_; }

 private:
  struct Conversion;
  void read_block();

  std::istream& input_;
  std::string name_;
  Sha256* bytes_;
  std::string block_;
  std::int64_t line_ = 1;
  std::unique_ptr<Conversion> conversion_;
};

/// Throws UsageError unless Decoder knows an encoding of that name.
void check_encoding(const std::string& name);

}  // namespace tiaojia::arena
