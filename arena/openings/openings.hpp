#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "arena/match/played_variant.hpp"
#include "arena/model/job.hpp"

// A resume and every shard must get the same openings, in every release.
namespace tiaojia::arena {

/// One variant's book, in the order in which an event takes its lines.
class BookOrder {
 public:
  /// The lines must outlive this.
  BookOrder(std::string_view lines, const EventSpec& spec, const EventVariant& variant);

  std::int64_t size() const { return std::ssize(lines_); }
  /// For Job::book_line. A book that runs out starts again.
  std::string line(std::int64_t opening) const;

 private:
  std::vector<std::string_view> lines_;
  std::int64_t first_;
};

/// The position that the job starts from, which is played out on the arbiter if need be.
std::string opening_of(const Job& job, const PlayedVariant& variant, Arbiter& game,
                       Words& warnings);

}  // namespace tiaojia::arena
