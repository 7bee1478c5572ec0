#include "engine/support/compression.hpp"

#include <zstd.h>

#include <cstdint>
#include <memory>
#include <mutex>
#include <stdexcept>
#include <utility>
#include <vector>

namespace tiaojia {
namespace {

// Borrows a context, since a new one is slow to make. They are not thread_local, because MinGW
// frees such a variable before it runs the destructor.
template <typename Context, Context* (*Create)(), std::size_t (*Free)(Context*)>
class BorrowedContext {
 public:
  BorrowedContext() {
    Pool& all = pool();
    const std::lock_guard lock(all.mutex);
    if (all.idle.empty()) all.idle.emplace_back(Create(), Free);
    context_ = std::move(all.idle.back());
    all.idle.pop_back();
  }
  BorrowedContext(const BorrowedContext&) = delete;
  BorrowedContext& operator=(const BorrowedContext&) = delete;
  ~BorrowedContext() {
    const std::lock_guard lock(pool().mutex);
    pool().idle.push_back(std::move(context_));
  }

  Context* get() const { return context_.get(); }

 private:
  using Owner = std::unique_ptr<Context, decltype(Free)>;
  struct Pool {
    std::mutex mutex;
    std::vector<Owner> idle;
  };

  // Never destroyed, since other threads may still be at work when the program ends.
  static Pool& pool() {
    static Pool& only = *new Pool;
    return only;
  }

  Owner context_{nullptr, Free};
};

}  // namespace

std::string compress(std::string_view bytes, Repeats repeats) {
  const BorrowedContext<ZSTD_CCtx, ZSTD_createCCtx, ZSTD_freeCCtx> context;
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
  const BorrowedContext<ZSTD_DCtx, ZSTD_createDCtx, ZSTD_freeDCtx> context;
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
