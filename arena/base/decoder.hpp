#pragma once

#include <istream>
#include <memory>
#include <string>

namespace tiaojia::arena {

/// The one place where a user's bytes become text. A byte order mark decides the encoding; then
/// the name that is given; and otherwise it is UTF-8. Bytes that do not fit are read as Latin-1,
/// the encoding of the PGN standard. Whatever is neither UTF-8 nor as named gets a warning.
class Decoder {
 public:
  /// `name` is for messages. Throws if the input is an archive or a database.
  Decoder(std::istream& input, std::string name, const std::string& encoding);
  ~Decoder();

  /// Appends the next piece as UTF-8. False at the end.
  bool append_to(std::string& text);
  const std::string& name() const { return name_; }

 private:
  struct Conversion;
  void read_block();

  std::istream& input_;
  std::string name_;
  std::string block_;
  std::unique_ptr<Conversion> conversion_;
};

/// Throws UsageError unless Decoder knows an encoding of that name.
void check_encoding(const std::string& name);

}  // namespace tiaojia::arena
