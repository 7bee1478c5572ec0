#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

// Databases hold these values, so they must never change.
namespace tiaojia::arena {

/// Hashes bytes that come in pieces.
class Sha256 {
 public:
  Sha256();
  void add(std::string_view bytes);
  std::array<unsigned char, 32> finish();
  std::string finish_as_text();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

/// SHA-256, as 64 hexadecimal digits.
std::string digest(std::string_view bytes);
std::string file_digest(const std::filesystem::path& path);

/// The first eight bytes of the SHA-256, big-endian.
std::uint64_t short_digest(std::string_view bytes);

}  // namespace tiaojia::arena
