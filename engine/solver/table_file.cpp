#include "engine/solver/table_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "engine/rules/variant_file.hpp"
#include "engine/solver/error.hpp"
#include "engine/support/compression.hpp"
#include "engine/support/text.hpp"

namespace tiaojia {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TableSummary, pieces, stored, positions, wins, losses, by_ply,
                                   longest_win, longest_win_fen)

namespace {

constexpr std::string_view table_magic = "TIAOJIAT";
constexpr std::uint64_t table_version = 1;
// The magic word, the version, and the offsets of the summary and of the directory.
constexpr std::size_t table_header_bytes = 4 * number_bytes;
constexpr std::size_t max_summary_bytes = 1 << 22;

}  // namespace

TableWriter::TableWriter(const File& file) : file_(file), end_(table_header_bytes) {
  file.truncate(0);
}

std::string TableWriter::pack(const TableBlock& block) {
  std::string bytes;
  for (const Occupancy occupancy : block.occupancies) append_number(bytes, occupancy);
  bytes += block.low;
  if (std::ranges::count(block.high, '\0') != std::ssize(block.high)) bytes += block.high;
  return compress(bytes);
}

void TableWriter::add(Occupancy first, std::string_view packed) {
  append_number(directory_, first);
  append_number(directory_, end_);
  file_.write(end_, packed);
  end_ += packed.size();
}

void TableWriter::finish(const Definition& variant, const TableSummary& summary) {
  nlohmann::json keys = summary;
  keys["variant"] = variant.name;
  keys["rules"] = rules_signature(variant);
  const std::string frame = compress(keys.dump());
  file_.write(end_, frame + compress(directory_));
  std::string header(table_magic);
  for (const std::uint64_t number : {table_version, end_, end_ + frame.size()}) {
    append_number(header, number);
  }
  file_.write(0, header);
}

TableFile::TableFile(File file, const Definition& variant, int pieces) : file_(std::move(file)) {
  const auto header = file_.read(0, table_header_bytes);
  if (!header || !header->starts_with(table_magic)) {
    throw TableError(name() + " is damaged, or is not a table");
  }
  if (const std::uint64_t version = number_at(*header, 1); version != table_version) {
    throw TableError(fmt::format("{} has table format {}, and this program reads format {}", name(),
                                 version, table_version));
  }
  const std::uint64_t summary_at = number_at(*header, 2);
  const std::uint64_t directory_at = number_at(*header, 3);
  read_summary(read_frame(summary_at, directory_at, max_summary_bytes, "summary"), variant, pieces);

  const std::size_t slots = summary_.stored >> pieces;
  const std::size_t blocks = (slots + slots_per_block(pieces) - 1) / slots_per_block(pieces);
  const std::size_t size = blocks * 2 * number_bytes;
  if (blocks == 0 || blocks > summary_at) refuse_as_damaged("summary");
  const std::string directory = read_frame(directory_at, file_.size(), size, "directory");
  if (directory.size() != size) refuse_as_damaged("directory");
  for (std::size_t block = 0; block < blocks; ++block) {
    firsts_.push_back(number_at(directory, 2 * block));
    offsets_.push_back(number_at(directory, 2 * block + 1));
  }
  offsets_.push_back(summary_at);
}

void TableFile::read_summary(const std::string& text, const Definition& variant, int pieces) {
  try {
    const auto keys = nlohmann::json::parse(text);
    summary_ = keys;
    if (keys.at("rules") != rules_signature(variant)) {
      throw TableError(fmt::format("{} was made for other rules (of a variant {}) than those of {}",
                                   name(), excerpt(keys.at("variant").get<std::string>()),
                                   excerpt(variant.name)));
    }
  } catch (const nlohmann::json::exception&) {
    refuse_as_damaged("summary");
  }
  if (summary_.pieces != pieces) {
    throw TableError(fmt::format("{} is for {} pieces, not {}", name(), summary_.pieces, pieces));
  }
}

std::size_t TableFile::block_of(Occupancy occupancy) const {
  return std::upper_bound(firsts_.begin() + 1, firsts_.end(), occupancy) - firsts_.begin() - 1;
}

TableBlock TableFile::read_block(std::size_t index) const {
  const int pieces = summary_.pieces;
  const std::size_t slots = std::min<std::uint64_t>(
      slots_per_block(pieces), (summary_.stored >> pieces) - index * slots_per_block(pieces));
  const std::size_t entries = slots << pieces;
  const std::size_t low_end = slots * number_bytes + entries;
  const std::string part = fmt::format("block {}", index);
  const std::string bytes =
      read_frame(offsets_[index], offsets_[index + 1], low_end + entries, part);
  if (bytes.size() != low_end && bytes.size() != low_end + entries) refuse_as_damaged(part);
  TableBlock block{{}, bytes.substr(low_end - entries, entries), bytes.substr(low_end)};
  for (std::size_t slot = 0; slot < slots; ++slot)
    block.occupancies.push_back(number_at(bytes, slot));
  if (block.occupancies.front() != firsts_[index]) refuse_as_damaged(part);
  return block;
}

std::string TableFile::read_frame(std::uint64_t begin, std::uint64_t end, std::size_t limit,
                                  std::string_view part) const {
  // Even what cannot be compressed grows only a little.
  const bool fits = begin < end && end - begin < 2 * limit + 1024;
  const auto frame = fits ? file_.read(begin, end - begin) : std::nullopt;
  auto bytes = frame ? decompress(*frame, limit) : std::nullopt;
  if (!bytes) refuse_as_damaged(part);
  return std::move(*bytes);
}

void TableFile::refuse_as_damaged(std::string_view part) const {
  throw TableError(
      fmt::format("{} is damaged (in its {}); delete it and solve again", name(), part));
}

}  // namespace tiaojia
