#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "engine/solver/file.hpp"
#include "engine/solver/space.hpp"
#include "engine/solver/workers.hpp"

// The journal records on disk which positions each ply settled. The solver then needs only bits in
// memory, and no distances. After an interruption, it replays the complete plies and continues.
//
// The positions are divided into chunks, so that threads can write and read them independently.
// Each ply writes one record per chunk, and the ply is complete once all of its records exist.

namespace tiaojia {

// The positions that one ply settled in one chunk, as indices into the planes. Wins come first and
// then losses, each in ascending order. The gaps between indices are stored as varints. A loss's
// index is offset by the chunk size, so that the whole sequence ascends.
class Settled {
 public:
  Settled(std::size_t first, std::size_t entries, std::string bytes = {})
      : first_(first), entries_(entries), bytes_(std::move(bytes)), size_(bytes_.size()) {}

  // Adds index + i for each bit i.
  void add(Verdict verdict, std::size_t index, Word bits) {
    constexpr std::size_t most_bytes = 64 + 10;  // only the first gap can be long
    if (size_ + most_bytes > bytes_.size()) bytes_.resize(2 * (size_ + most_bytes));
    const std::uint64_t base = index - first_ + (verdict == Verdict::loss ? entries_ : 0);
    char* end = &bytes_[size_];
    std::uint64_t gap = base + lowest(bits) - last_;
    for (; gap >= 0x4000; gap >>= 7) *end++ = static_cast<char>(gap | 0x80);
    const std::uint64_t more = gap >= 0x80 ? 1 : 0;
    end[0] = static_cast<char>(gap | more << 7);
    end[1] = static_cast<char>(gap >> 7);
    end += 1 + more;
    Point previous = lowest(bits);
    for (const Point offset : PointsOf(bits & (bits - 1))) {
      *end++ = static_cast<char>(offset - std::exchange(previous, offset));
    }
    last_ = base + previous;
    size_ = end - bytes_.data();
  }

  // Calls visit(index, verdict).
  template <typename Visit>
  void for_each(Visit visit) const {
    const std::size_t first = first_;
    const std::size_t entries = entries_;
    std::uint64_t number = 0;
    int shift = 0;
    for (const char byte : bytes()) {
      number += static_cast<std::uint64_t>(byte & 0x7F) << shift;
      shift = (byte & 0x80) != 0 ? shift + 7 : 0;
      if (shift != 0) continue;
      visit(first + (number & (entries - 1)), number < entries ? Verdict::win : Verdict::loss);
    }
  }

  std::string_view bytes() const { return {bytes_.data(), size_}; }

 private:
  std::size_t first_;
  std::size_t entries_;
  std::string bytes_;
  std::size_t size_;
  std::uint64_t last_ = 0;
};

class Journal {
 public:
  // Keeps the complete plies that the file holds for this table, and discards the rest.
  Journal(File file, const Space& space, const Workers& workers);

  int plies() const { return static_cast<int>(records_.size()) - 1; }
  std::size_t chunks() const { return chunks_; }
  // A chunk is a run of consecutive slots. Its number of entries is a power of two.
  std::size_t chunk_entries() const { return chunk_entries_; }

  Settled nothing_settled(std::size_t chunk) const {
    return {chunk * chunk_entries_, chunk_entries_};
  }
  // Threads may add the chunks of the present ply in any order.
  void add(std::size_t chunk, const Settled& settled);
  void finish_ply() { records_.emplace_back(chunks_); }
  Settled read(int ply, std::size_t chunk) const;

 private:
  struct Record {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
  };

  std::optional<std::string> unpack(Record record) const;
  void recover(const Workers& workers);

  File file_;
  std::size_t chunk_entries_;
  std::size_t chunks_;
  std::vector<std::vector<Record>> records_;  // [ply][chunk]; the last ply is unfinished
  std::mutex mutex_;
  std::uint64_t end_ = 0;
};

}  // namespace tiaojia
