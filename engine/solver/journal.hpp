#pragma once

#include <mutex>
#include <utility>
#include <vector>

#include "engine/solver/file.hpp"
#include "engine/solver/space.hpp"

namespace tiaojia {

// The positions of one chunk that one ply has settled: wins, then losses, each in rising order,
// stored as the gaps between them.
class Settled {
 public:
  Settled() = default;
  explicit Settled(std::string bytes) : bytes_(std::move(bytes)) {}

  void add(std::uint64_t number) {
    std::uint64_t gap = number - std::exchange(last_, number);
    for (; gap >= 0x80; gap >>= 7) bytes_.push_back(static_cast<char>(gap | 0x80));
    bytes_.push_back(static_cast<char>(gap));
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    std::uint64_t number = 0;
    int shift = 0;
    for (const char byte : bytes_) {
      number += static_cast<std::uint64_t>(byte & 0x7F) << shift;
      shift = (byte & 0x80) != 0 ? shift + 7 : 0;
      if (shift == 0) visit(number);
    }
  }

  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
  std::uint64_t last_ = 0;
};

// What each ply of a solve has settled, on disk. The solver itself then needs only bits in memory,
// and whatever ends it, it can go on from the last whole ply.
class Journal {
 public:
  // Keeps the whole plies that the file holds for this space, and drops the rest.
  Journal(File file, const Space& space);

  int plies() const { return static_cast<int>(records_.size()) - 1; }
  std::size_t chunks() const { return chunks_; }
  // A chunk is a run of slots, of so many entries. A win is numbered by its entry within the chunk.
  // A loss has this size added, and its colouring reversed, as in the solver's plane of losses.
  std::size_t chunk_entries() const { return chunk_entries_; }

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
  void recover();

  File file_;
  std::size_t chunk_entries_;
  std::size_t chunks_;
  std::vector<std::vector<Record>> records_;  // by ply, the last being unfinished, and chunk
  std::mutex mutex_;
  std::uint64_t end_ = 0;
};

}  // namespace tiaojia
