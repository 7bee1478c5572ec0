#include "engine/support/compression.hpp"

#include <zstd.h>

#include <cstdint>
#include <memory>
#include <stdexcept>

namespace tiaojia {

std::string compress(std::string_view bytes, Repeats repeats) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  // 0 leaves the choice to zstd. A tiny table of matches has it skip ahead sooner.
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, repeats == Repeats::rare ? 7 : 0);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_hashLog, repeats == Repeats::rare ? 6 : 0);
  std::string frame(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  frame.resize(size);
  return frame;
}

std::optional<std::string> decompress(std::string_view frame, std::size_t limit) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  // An unreadable size is reported as a huge one.
  const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
  if (size > limit) return {};
  std::string bytes(size, '\0');
  if (ZSTD_decompressDCtx(context.get(), bytes.data(), size, frame.data(), frame.size()) != size) {
    return {};
  }
  return bytes;
}

}  // namespace tiaojia
