#include "engine/solver/journal.hpp"

#include <fmt/format.h>

#include "engine/rules/variant_file.hpp"
#include "engine/solver/error.hpp"
#include "engine/support/compression.hpp"

// The file starts with a line that identifies the table. Records follow, one per chunk and ply. A
// record is a size and then a compressed frame, which holds the chunk's number and its gaps.
namespace tiaojia {

Journal::Journal(File file, const Space& space, const Workers& workers)
    : file_(std::move(file)),
      chunk_entries_(std::max<std::size_t>(space.colourings(), 1 << 21)),
      chunks_((space.entries() + chunk_entries_ - 1) / chunk_entries_) {
  const std::string heading =
      fmt::format("tiaojia journal 1 {} {}\n", space.pieces, rules_signature(*space.variant));
  end_ = heading.size();
  finish_ply();
  if (file_.read(0, heading.size()) == heading) {
    recover(workers);
  } else {
    file_.write(0, heading);
  }
  file_.truncate(end_);
}

void Journal::recover(const Workers& workers) {
  const auto bytes_in_all = static_cast<double>(file_.size());
  std::size_t found = 0;
  for (std::uint64_t offset = end_; const auto size = file_.read(offset, number_bytes);) {
    const Record record{offset + number_bytes, number_at(*size, 0)};
    const auto bytes = unpack(record);
    if (!bytes || number_at(*bytes, 0) >= chunks_) break;
    records_.back()[number_at(*bytes, 0)] = record;
    offset = record.offset + record.size;
    workers.on_progress(Stage::reading_journal, static_cast<double>(offset) / bytes_in_all);
    if (++found % chunks_ != 0) continue;
    finish_ply();
    end_ = offset;
  }
}

void Journal::add(std::size_t chunk, const Settled& settled) {
  std::string bytes;
  append_number(bytes, chunk);
  const std::string frame = compress(bytes.append(settled.bytes()), Repeats::rare);
  bytes.clear();
  append_number(bytes, frame.size());
  const std::lock_guard lock(mutex_);
  file_.write(end_, bytes + frame);
  records_.back()[chunk] = {end_ + number_bytes, frame.size()};
  end_ += number_bytes + frame.size();
}

Settled Journal::read(int ply, std::size_t chunk) const {
  const auto bytes = unpack(records_[ply][chunk]);
  if (!bytes) throw TableError(file_.name() + " is damaged; solve again to repair it");
  return {chunk * chunk_entries_, chunk_entries_, bytes->substr(number_bytes)};
}

std::optional<std::string> Journal::unpack(Record record) const {
  const std::size_t limit = 2 * chunk_entries_;
  const auto frame = record.size <= limit ? file_.read(record.offset, record.size) : std::nullopt;
  auto bytes = frame ? decompress(*frame, limit) : std::nullopt;
  if (bytes && bytes->size() < number_bytes) return {};
  return bytes;
}

}  // namespace tiaojia
