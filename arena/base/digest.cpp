#include "arena/base/digest.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>
#include <vector>

#include "arena/base/errors.hpp"
#include "arena/base/signals.hpp"

namespace tiaojia::arena {

Sha256::Sha256() : context_(EVP_MD_CTX_new(), EVP_MD_CTX_free) {
  // Looking the algorithm up costs more than hashing a game.
  static const EVP_MD* const algorithm = EVP_MD_fetch(nullptr, "SHA256", nullptr);
  if (!context_ || EVP_DigestInit_ex(context_.get(), algorithm, nullptr) != 1) {
    throw std::runtime_error("OpenSSL offers no SHA-256");
  }
}

void Sha256::add(std::string_view bytes) {
  EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size());
}

std::array<unsigned char, 32> Sha256::finish() {
  std::array<unsigned char, 32> sum{};
  EVP_DigestFinal_ex(context_.get(), sum.data(), nullptr);
  return sum;
}

std::string Sha256::finish_as_text() { return fmt::format("{:02x}", fmt::join(finish(), "")); }

std::string digest(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  return hash.finish_as_text();
}

std::string file_digest(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  Sha256 hash;
  std::vector<char> block(1 << 16);
  while (file.read(block.data(), std::ssize(block)) || file.gcount() > 0) {
    if (stop_signal_came()) throw Interrupted();
    hash.add({block.data(), static_cast<std::size_t>(file.gcount())});
  }
  if (!file.eof()) {
    throw std::runtime_error(
        fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  }
  return hash.finish_as_text();
}

std::uint64_t short_digest(std::string_view bytes) {
  Sha256 hash;
  hash.add(bytes);
  const auto sum = hash.finish();
  std::uint64_t value = 0;
  for (int i = 0; i < 8; ++i) value = value << 8 | sum[i];
  return value;
}

}  // namespace tiaojia::arena
